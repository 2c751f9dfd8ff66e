import { findDrivers, momentsFrom, type Search } from '../../../analysis/index.js';
import type { Desk } from '../analysis.js';
import type { Comparison } from './comparison.js';
import { SqlEvidence } from './evidence.js';
import { bothSides, partsOf, type Part } from './totals.js';

/** `sharesRows` is true where a distinct thing's count is shared among its rows. */
export async function searchIn(
  comparison: Comparison,
  whole: Part,
  searched: readonly number[],
  sharesRows: boolean,
  desk: Desk,
): Promise<Search> {
  const { subject, frame, form, lengths, windows, strayDays } = comparison;
  const known = momentsFrom((name) => bothSides(whole, name));
  // The rows of one distinct thing go together, and fall on different days: Kish's design effect.
  const clustering = sharesRows
    ? form === 'amount'
      ? known.sum / known.squares
      : known.base / known.baseSquares
    : 0;
  const rules = {
    ...{ form, strayDays },
    exposure: lengths ? lengths.after / lengths.before : 1,
    least: Math.max(clustering || 0, Number(!comparison.isRegular)),
  };

  const search = await findDrivers(
    new SqlEvidence(desk, subject, frame, known, comparison.context),
    whole,
    searched,
    rules,
  );
  const novelty = subject.plan.filters?.findLast(
    ({ operator }) => operator === 'in' || operator === 'is_null',
  );
  if (whole.before.rows > 0 || !novelty || !windows) return search;

  // Rows of a kind that is wholly new have no past to differ from, so they are set against the others.
  const filters = subject.plan.filters?.filter((filter) => filter !== novelty);
  const [wider, split] = [
    { ...subject, plan: { ...subject.plan, filters } },
    { windows: [windows.after], after: novelty },
  ];
  const [all = whole] = await partsOf(wider, split, [], ['All'], desk, false);
  const evidence = new SqlEvidence(
    desk,
    wider,
    split,
    momentsFrom((name) => bothSides(all, name)),
  );
  const found = await findDrivers(
    evidence,
    all,
    searched,
    { ...rules, exposure: 1, strayDays: 1, isNovel: true },
    whole.after.sum,
  );
  return {
    ...found,
    chance: search.chance,
    trades: [],
    lump: undefined,
    drivers: found.drivers.filter(({ excess }) => excess * whole.after.sum > 0),
  };
}
