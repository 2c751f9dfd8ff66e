import { resolve } from 'node:path';
import { loadReports, type CheckState, type Summary } from '../../checks/index.js';
import type { Answer } from '../../protocol/index.js';
import { keepRun } from '../checking/kept-runs.js';
import type { OperationRun } from '../operation.js';
import type { Workspace } from '../workspace.js';
import { analyse, type Comparing } from './analyse.js';
import { analysisAnswer } from './analysis-answer.js';
import { writePage } from './write-page.js';

export interface AnalysisOptions extends Comparing {
  readonly out?: string | undefined;
  /** With false, the run counts as the last one only once the outcome's `keep` is called. */
  readonly keep?: boolean;
}

interface ReportFile {
  readonly name: string;
  readonly path: string;
  readonly html: string;
}

export interface AnalysisOutcome {
  /** Red only when a check is. */
  readonly state: CheckState;
  /** One line, fit to be a mail's subject. */
  readonly headline: string;
  /** True for the first analysis, and when a state or a failing segment differs from the last. */
  readonly changed: boolean;
  readonly files: { readonly comparison: ReportFile; readonly actionPlan: ReportFile };
  readonly answer: Answer;
  summary(): Promise<Summary>;
  /** `audience` stands for the recipients who now know its findings. */
  keep(audience?: string): Promise<void>;
}

/** The Full Analysis. One that is stopped writes and keeps nothing. */
export async function runAnalysis(
  workspace: Workspace,
  run: OperationRun,
  { out = 'askbook-reports', keep = true, ...comparing }: AnalysisOptions = {},
): Promise<AnalysisOutcome> {
  const reports = await loadReports();
  const { analysis, changed, faults, folder } = await analyse(workspace, run, comparing);

  run.onEvent?.({ kind: 'step', label: 'Writing the reports' });
  const templates = new reports.Templates(folder);
  const fill = async (page: 'comparison' | 'action-plan', view: object): Promise<ReportFile> => {
    const name = `${page}.html`;
    return {
      name,
      path: resolve(workspace.cwd, out, name),
      html: await templates.page(page, view),
    };
  };
  const files = {
    comparison: await fill('comparison', reports.comparisonView(analysis)),
    actionPlan: await fill('action-plan', reports.actionPlanView(analysis)),
  };
  run.signal?.throwIfAborted();
  // On a server, one user's reports would replace another's.
  if (!workspace.isShared)
    for (const { path, html } of Object.values(files)) await writePage(path, html);
  if (keep) await keepRun(workspace, analysis.run);

  const outcome = { state: analysis.state, headline: reports.headlineOf(analysis), changed, files };
  return {
    ...outcome,
    answer: analysisAnswer(analysis, outcome, workspace, faults),
    summary: () => reports.summaryOf(analysis, templates),
    keep: (audience) => keepRun(workspace, reports.toldTo(analysis.run, audience)),
  };
}
