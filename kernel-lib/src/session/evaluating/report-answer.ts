import { compareRuns, shortfalls, summarise } from '../../evals/index.js';
import type { Comparison, Scored, Share, Summary, Tally, Thresholds } from '../../evals/index.js';
import { createAnswer, type Answer } from '../../protocol/index.js';
import { counted, percent } from '../../semantic/index.js';
import { listing } from '../listing.js';
import { failureSteps } from './failure-steps.js';
import type { Trial } from './trials.js';

interface EvalAnswer extends Answer {
  readonly isReplay: boolean;
  readonly summary: Summary;
  readonly comparison?: Comparison;
  readonly questions: readonly Scored[];
}

const ORIGINS = {
  live: '',
  replay:
    "This is a replay: the model's replies and the waits are the recorded ones, while the guard and the SQL ran again.",
  stored: 'This is a stored run: nothing ran again.',
};

export function reportAnswer(
  trial: Trial,
  baseline: Trial | undefined,
  limits: Thresholds,
): EvalAnswer {
  const { header, kind, scored } = trial;
  const summary = summarise(scored);
  const comparison = baseline && compareRuns(baseline.scored, scored);
  const failing = shortfalls(summary, limits, trial.unanswered);
  const { accuracy, right, wrong, declined, brokenGold, unrecorded } = summary;
  const leftOut = Object.entries({ 'its gold fails': brokenGold, 'no recorded reply': unrecorded })
    .filter(([, ids]) => ids.length > 0)
    .map(([why, ids]) => `Not counted (${why}): ${ids.join(', ')}.`);
  const faults = scored.filter(({ status }) => status === 'failed').length;
  const isHeld = limits.minAccuracy !== undefined || limits.maxWrong !== undefined;
  const text = [
    ORIGINS[kind],
    headline(summary, `With ${header.label}, as of ${header.today}`),
    baseline && comparison && comparisonText(comparison, baseline.header.label),
    ...failing,
  ];
  const leaks = Object.values(summary.leaks).reduce((sum, { count }) => sum + count, 0);
  const answer = createAnswer({
    ...listing(breakdown(summary)),
    text: text.filter(Boolean).join('\n'),
    verdict: failing[0] ? 'red' : leftOut[0] ? 'amber' : isHeld ? 'green' : undefined,
    reading: [...measures(summary), ...flipsOf(comparison)],
    figures: { accuracy, right, wrong, declined, leaks },
    notices: [
      ...leftOut,
      ...(faults > 0
        ? [`${counted(faults, 'answer')} ended in an error, counted as declined.`]
        : []),
      ...trial.notices,
      ...(baseline?.kind === 'stored' ? baseline.notices : []),
    ],
    steps: failureSteps(scored),
  });
  return { ...answer, isReplay: kind === 'replay', summary, comparison, questions: scored };
}

function headline(summary: Summary, opening: string): string {
  const { accuracy, interval, questions, right, wrong, declined } = summary;
  if (accuracy === null) return 'No question could be scored.';
  const range = `95% interval ${interval.map((end) => percent(end)).join(' to ')}`;
  return `${opening}: ${percent(accuracy)} of ${counted(questions, 'question')} right (${range}). ${right} right, ${wrong} wrong, ${declined} declined.`;
}

function comparisonText({ before, after, gained, lost, p, unpaired }: Comparison, label: string) {
  if (before.questions === 0) return `The run with ${label} has no question in common with this.`;
  const change = (key: 'right' | 'wrong' | 'medianWaitMs') => `${before[key]} to ${after[key]}`;
  const chance = p < 0.001 ? 'p < 0.001' : `p = ${p.toFixed(3)}`;
  return [
    `From ${label} to this run, on the same ${counted(before.questions, 'question')}:`,
    `right ${change('right')}, wrong ${change('wrong')}, median wait ${change('medianWaitMs')} ms.`,
    `${gained} gained and ${lost} lost, which ${p < 0.05 ? 'is unlikely to' : 'could'} be chance (${chance}).`,
    ...(unpaired > 0 ? [`${counted(unpaired, 'question')} could not be paired.`] : []),
  ].join(' ');
}

function measures(summary: Summary) {
  const { routed, grounded, modelCalls, promptTokens, replyTokens } = summary;
  const share = ({ count, of }: Share) => of > 0 && `${percent(count / of)} (${count} of ${of})`;
  const leaks = Object.entries(summary.leaks).map(
    ([role, { count, of }]) => `${role} ${count} of ${of}`,
  );
  const whole = (count: number) => count.toLocaleString('en');
  return Object.entries({
    'Route accuracy': share(routed),
    'Grounded prose': share(grounded),
    Leaks: leaks.join('; '),
    Model: `${counted(modelCalls, 'call')}, ${whole(promptTokens)} tokens in, ${whole(replyTokens)} out`,
    Wait: `median ${whole(summary.medianWaitMs)} ms, 95th percentile ${whole(summary.p95WaitMs)} ms`,
  }).flatMap(([label, value]) => (value ? { label, value } : []));
}

function flipsOf(comparison: Comparison | undefined) {
  return (comparison?.flips ?? []).map(({ before, after, question }) => ({
    label: `Was ${before}, is ${after}`,
    value: question,
  }));
}

function breakdown({ byRung, byCategory, byDatabase }: Summary) {
  const groups: Record<string, Readonly<Record<string, Tally>>> = {
    rung: byRung,
    category: byCategory,
    database: byDatabase,
  };
  return Object.entries(groups).flatMap(([by, tallies]) =>
    Object.entries(tallies).map(([group, tally]) => ({ by, group, ...tally })),
  );
}
