import type { Analysis } from '../../checks/index.js';
import { impactWords, STATE_MARKS } from '../../checks/index.js';
import { createAnswer, type Answer } from '../../protocol/index.js';
import { listing } from '../listing.js';
import { pathFrom, place } from '../files/paths.js';
import type { AnalysisOutcome } from './run-analysis.js';

export function analysisAnswer(
  { state, findings, missing }: Analysis,
  { headline, changed, files }: Pick<AnalysisOutcome, 'headline' | 'changed' | 'files'>,
  { cwd, isShared }: { readonly cwd: string; readonly isShared: boolean },
  faults: readonly string[],
): Answer {
  const [comparison, actionPlan] = [files.comparison.path, files.actionPlan.path];
  const rows = findings
    .filter((finding) => finding.state !== 'green')
    .map(({ title, place: where, impact, ...finding }) => ({
      ...{ state: STATE_MARKS[finding.state], finding: title, where },
      impact: impact && `${Math.round(impact.count).toLocaleString('en')} ${impactWords(impact)}`,
    }));
  const found = { ...listing(rows), verdict: state, notices: [...faults, ...missing] };
  if (isShared) {
    const pages = [files.actionPlan, files.comparison].map(({ name, html }) => ({
      name,
      text: html,
    }));
    return createAnswer({ ...found, text: `${headline}.`, figures: { changed }, pages });
  }
  return createAnswer({
    ...found,
    text: `${headline}.\nWrote ${place(cwd, { file: actionPlan })} and ${place(cwd, { file: comparison })}.`,
    figures: {
      changed,
      ...{ comparison: pathFrom(cwd, comparison), actionPlan: pathFrom(cwd, actionPlan) },
    },
  });
}
