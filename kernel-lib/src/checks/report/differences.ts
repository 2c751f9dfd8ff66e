import { CHECK_STATES, type CheckResult, type CheckRun } from '../run.js';
import { LEAST_RATIO } from '../taxonomy/shift.js';
import { keptTaxonomy } from './changes.js';
import { whole } from './words.js';

/** A check that fails on so many times more rows has met a new fault. */
const LEAP = 10;

interface Difference {
  /** As a finding's. */
  readonly id: string;
  readonly kind: 'worse' | 'better' | 'lasting';
  readonly text: string;
}

interface Trouble {
  readonly title: string;
  readonly level: number;
  readonly word: string;
  readonly check?: CheckResult;
  readonly rate?: number | null;
  readonly usual?: number | null;
}

/** What a reader of the earlier run does not know yet. Figures that only drift are not news. */
export function differences(run: CheckRun, earlier: CheckRun): Difference[] {
  const [now, then] = [troubles(run), troubles(earlier)];
  return [...new Set([...now.keys(), ...then.keys()])].flatMap((id): Difference[] => {
    const [after, before] = [now.get(id), then.get(id)];
    const told = (kind: Difference['kind'], words: string) => [
      { id, kind, text: `${(after ?? before)?.title ?? ''}: ${words}` },
    ];
    const gap = (after?.level ?? 0) - (before?.level ?? 0);
    if (gap === 0) {
      const news = after?.check && before?.check && worsening(after.check, before.check);
      return news ? told('worse', news) : [];
    }
    if (gap < 0 && after && before && hasSettled(after, before)) {
      const counts = after.level > 0 ? 'will soon count' : 'now counts';
      return told('lasting', `it has not come back, and its new level ${counts} as usual`);
    }
    const way = `${before?.word ?? 'new'} → ${after?.word ?? 'no longer checked'}`;
    return told(gap > 0 || !after ? 'worse' : 'better', way);
  });
}

/** A second fault, behind a check that was failing already. */
function worsening(after: CheckResult, before: CheckResult): string | undefined {
  if (after.state === 'green') return undefined;
  if (after.error !== undefined)
    return before.error === undefined ? 'it can no longer run' : undefined;
  const parts = ({ segments = [], columns, error }: CheckResult) =>
    error === undefined ? [...segments.map(({ label }) => label), ...columns] : [];
  const fresh = parts(after).find((part) => !parts(before).includes(part));
  if (fresh !== undefined) return `now also ${fresh}`;
  const reddened = after.segments?.find(({ label, state }) =>
    before.segments?.some((old) => old.label === label && old.state !== state && state === 'red'),
  );
  if (reddened) return `${reddened.label} is now red`;
  if (after.rowsExamined === 0 && before.rowsExamined !== 0) return 'it now finds no rows';
  const [rows, earlier] = [after.rowsFailing ?? 0, before.rowsFailing ?? 0];
  const hasLeapt = rows > 0 && rows >= LEAP * earlier;
  return hasLeapt ? `${whole(rows)} rows fail, up from ${whole(earlier)}` : undefined;
}

/** A rise that has outlasted its history passes, but is no recovery. */
function hasSettled({ check, rate }: Trouble, before: Trouble): boolean {
  if (check) {
    const { observed: high, usual } = before.check ?? {};
    if (check.settled) return true;
    if (check.observed === null || typeof high !== 'number' || usual === undefined) return false;
    // Nearer to where it had moved than to where it came from, and so is what is usual now.
    const isNear = (value = usual) => Math.abs(value - high) < Math.abs(value - usual);
    return isNear(check.observed) && isNear(check.usual);
  }
  if (!rate || !before.rate || typeof before.usual !== 'number') return false;
  return rate >= Math.max(before.usual * LEAST_RATIO, before.rate / LEAST_RATIO);
}

function troubles(run: CheckRun): Map<string, Trouble> {
  const { categories = [], broken = false } = keptTaxonomy(run) ?? {};
  const found = new Map<string, Trouble>();
  const ran = (id: string, title: string, fails: boolean) =>
    found.set(id, { title, level: fails ? 2 : 0, word: fails ? 'could not run' : 'ran' });
  for (const { name: title, rising, rate, usual } of categories) {
    const word = rising ? 'above usual' : 'normal';
    found.set(`category ${title}`, { title, level: Number(rising), word, rate, usual });
  }
  for (const check of run.checks) {
    const { id, title, state } = check;
    found.set(`check ${id}`, { title, level: CHECK_STATES.indexOf(state), word: state, check });
  }
  for (const { id, title, error } of run.statements) ran(`statement ${id}`, title, !!error);
  return ran('taxonomy', 'Failure taxonomy', broken);
}
