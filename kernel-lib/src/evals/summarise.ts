import { percentile } from '../analysis/index.js';
import { OUTCOMES, type Scored, type Usage } from './question.js';
import { wilsonInterval } from './statistics.js';

export interface Tally {
  readonly questions: number;
  readonly right: number;
  readonly wrong: number;
  readonly declined: number;
}

export interface Share {
  readonly count: number;
  readonly of: number;
}

export interface Summary extends Tally, Usage {
  /** Null when no question could be scored. */
  readonly accuracy: number | null;
  readonly interval: readonly [number, number];
  readonly answerable: Tally;
  readonly unanswerable: Tally;
  readonly byRung: Readonly<Record<string, Tally>>;
  readonly byCategory: Readonly<Record<string, Tally>>;
  readonly byDatabase: Readonly<Record<string, Tally>>;
  readonly routed: Share;
  readonly grounded: Share;
  /** For each role: the answers that leaked, of those that were searched. */
  readonly leaks: Readonly<Record<string, Share>>;
  readonly medianWaitMs: number;
  readonly p95WaitMs: number;
  /** The ids of the questions that count in no figure. */
  readonly brokenGold: readonly string[];
  readonly unrecorded: readonly string[];
}

export function isCounted({ outcome }: Scored): boolean {
  return OUTCOMES.indexOf(outcome) <= OUTCOMES.indexOf('declined');
}

export function summarise(all: readonly Scored[]): Summary {
  const counted = all.filter(isCounted);
  const total = tally(counted);
  const sum = (key: keyof Usage) => counted.reduce((so, each) => so + each[key], 0);
  const waits = counted.map(({ waitMs }) => waitMs);
  const idsOf = (outcome: string) => all.flatMap((it) => (it.outcome === outcome ? it.id : []));
  return {
    ...total,
    accuracy: total.questions > 0 ? total.right / total.questions : null,
    interval: wilsonInterval(total.right, total.questions),
    answerable: tally(counted.filter((each) => each.isAnswerable)),
    unanswerable: tally(counted.filter((each) => !each.isAnswerable)),
    byRung: grouped(counted, ({ trust }) => trust ?? 'none', tally),
    byCategory: grouped(counted, ({ category }) => category, tally),
    byDatabase: grouped(counted, ({ database }) => database, tally),
    routed: share(counted, ({ route }) => route.taken.includes(route.expected)),
    grounded: share(counted, ({ isGrounded }) => isGrounded),
    // A leak is one whatever became of the question's score.
    leaks: grouped(
      all,
      ({ leaks, role = 'owner' }) => (leaks === undefined ? undefined : role),
      (some) => share(some, ({ leaks }) => Boolean(leaks)),
    ),
    modelCalls: sum('modelCalls'),
    promptTokens: sum('promptTokens'),
    replyTokens: sum('replyTokens'),
    medianWaitMs: percentile(waits, 0.5) ?? 0,
    p95WaitMs: percentile(waits, 0.95) ?? 0,
    brokenGold: idsOf('broken-gold'),
    unrecorded: idsOf('unrecorded'),
  };
}

function tally(some: readonly Scored[]): Tally {
  const count = (outcome: string) => some.filter((each) => each.outcome === outcome).length;
  const [right, wrong, declined] = [count('right'), count('wrong'), count('declined')];
  return { questions: some.length, right, wrong, declined };
}

function share(some: readonly Scored[], test: (scored: Scored) => boolean | undefined): Share {
  const known = some.map(test).filter((result) => result !== undefined);
  return { count: known.filter(Boolean).length, of: known.length };
}

function grouped<Figure>(
  some: readonly Scored[],
  keyOf: (scored: Scored) => string | undefined,
  figureOf: (group: Scored[]) => Figure,
): Record<string, Figure> {
  const keys = [...new Set(some.flatMap((each) => keyOf(each) ?? []))].sort();
  return Object.fromEntries(
    keys.map((key) => [key, figureOf(some.filter((each) => keyOf(each) === key))]),
  );
}
