import { shorten, showControls } from '../../../protocol/index.js';
import { counted } from '../../../semantic/index.js';
import type { CheckRun } from '../../run.js';
import { rateOf } from '../../taxonomy/shift.js';
import type { Analysis, Finding } from '../analysis.js';
import { differences } from '../differences.js';
import { impactWords } from '../../wording.js';
import { dayWords, rateWords, spanWords, whole } from '../words.js';
import { badge, list } from './marks.js';

const MOST_LISTED = 6;

export const problemsOf = ({ findings }: Analysis) =>
  findings.filter(({ state }) => state !== 'green');

function runWords({ day, startedAt }: CheckRun): string {
  const clock = `${startedAt.slice(11, 16)} UTC`;
  return startedAt.startsWith(day) ? `${dayWords(day, true)}, ${clock}` : dayWords(day, true);
}

function verdictOf(analysis: Analysis): string {
  const { length } = problemsOf(analysis);
  if (length > 0)
    return `${counted(length, 'finding')} ${length === 1 ? 'needs' : 'need'} attention`;
  return analysis.state === 'green' ? 'Nothing needs attention' : 'Not everything could be judged';
}

/** One line, fit to be a mail's subject. */
export function headlineOf(analysis: Analysis): string {
  const [top, ...rest] = problemsOf(analysis);
  const first = top && shorten(`${top.title}${top.place ? ` (${top.place})` : ''}`, 110);
  const more = rest.length > 0 ? `, and ${counted(rest.length, 'more finding')}` : '';
  const state = badge(analysis.state).word.slice(2);
  return showControls(
    `${state} · ${analysis.project}: ${first ? first + more : verdictOf(analysis)}`,
  );
}

export function findingLine(finding: Finding, at: number) {
  const { title, place, statement, brief = statement, state, impact } = finding;
  return {
    ...{ rank: at + 1, title, statement, brief, place: place ?? null, badge: badge(state) },
    impact: impact ? { count: whole(impact.count), words: impactWords(impact) } : null,
  };
}

/** The top of every report: all that a reader in a hurry needs. */
export function overview(analysis: Analysis, kind: string) {
  const { project, run, earlier, baseline, state, missing } = analysis;
  const problems = problemsOf(analysis);
  const against = baseline === undefined ? 'the last run' : `the baseline ${baseline}`;
  const changes = earlier ? differences(run, earlier) : [];
  const [way, ...others] = new Set(changes.map((change) => change.kind));
  const direction = others.length > 0 ? DIRECTIONS.mixed : way && DIRECTIONS[way];
  const sinceTile = {
    label: baseline === undefined ? 'Since the last run' : 'Since the baseline',
    value: earlier ? (direction?.word ?? 'No change') : 'First run',
    note: earlier ? runWords(earlier) : 'Nothing to compare with yet',
    tone: direction?.tone ?? 'plain',
  };
  return {
    ...{ project, against, headline: headlineOf(analysis), verdict: verdictOf(analysis) },
    ...{ kind, pageTitle: `${kind}: ${project}, ${dayWords(run.day, true)}` },
    badge: badge(state),
    day: dayWords(run.day, true),
    ranAt: `${run.startedAt.slice(0, 16).replace('T', ' ')} UTC`,
    earlierAt: earlier ? runWords(earlier) : null,
    scope: run.scope,
    tiles: [...rateTile(analysis), ...checksTile(run), sinceTile],
    ranking: list(problems.slice(0, MOST_LISTED).map(findingLine)),
    unlisted: Math.max(0, problems.length - MOST_LISTED),
    changes: list(changes.map(({ kind, text }) => ({ text, ...DIRECTIONS[kind] }))),
    missing: list(missing),
  };
}

const DIRECTIONS = {
  mixed: { tone: 'amber', word: '▲▼ Mixed' },
  lasting: { tone: 'amber', word: '= Lasting' },
  worse: { tone: 'red', word: '▲ Worse' },
  better: { tone: 'green', word: '▼ Better' },
} as const;

function rateTile({ taxonomy }: Analysis) {
  if (!taxonomy || taxonomy.overall.recent.rows === 0) return [];
  const { recent, usual, change } = taxonomy.overall;
  const [sign, tone] = !change
    ? ['', 'plain']
    : change.direction === 'rose'
      ? ['▲ ', 'red']
      : ['▼ ', 'green'];
  const note = usual === null ? spanWords(taxonomy.recent) : `Usually ${rateWords(usual)}`;
  return [{ label: 'Failure rate', value: sign + rateWords(rateOf(recent)), note, tone }];
}

function checksTile({ checks }: CheckRun) {
  if (checks.length === 0) return [];
  const count = (wanted: string) => checks.filter(({ state }) => state === wanted).length;
  const failing = ['red', 'amber'].filter(count).map((state) => `${count(state)} ${state}`);
  const value = `${count('green')} of ${checks.length}`;
  return [
    { label: 'Checks passed', value, note: failing.join(', ') || 'All green', tone: 'plain' },
  ];
}
