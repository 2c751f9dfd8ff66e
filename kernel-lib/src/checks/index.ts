export * from './run.js';
export type { Check, CheckSet } from './define/check.js';
export { CHECKS_FILE, parseChecks, readChecks } from './define/read-checks.js';
export { BASELINE_NAME, newRunId, RunStore } from './keep/run-store.js';
export type { CheckContext } from './measure/context.js';
export { runChecks, runStatement } from './run-checks.js';
export { failingChecksNotice } from './warning.js';
export { formatObserved, impactWords, STATE_MARKS } from './wording.js';
export { readNotebook, type NotebookCell } from './report/notebook/read-notebook.js';
export { defineCheck } from './define/check.js';
export { proposeChecks } from './propose/propose-checks.js';
export { checksNotebook } from './write/checks-notebook.js';
export { checksText } from './write/checks-text.js';
export { mergeChecks } from './write/merge-checks.js';
export { ownFault } from './measure/context.js';
export type { Analysis, Finding } from './report/analysis.js';
export type { Summary } from './report/summary.js';
export type { TaxonomyRules } from './taxonomy/rules.js';
export type { Explain, Taxonomy } from './taxonomy/taxonomy.js';

/** Loaded at first need: it brings the template, Markdown and HTML libraries with it. */
export const loadReports = () => import('./report/index.js');
