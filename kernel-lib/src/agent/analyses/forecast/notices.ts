import { isoDay } from '../../../grounding/index.js';
import { counted } from '../../../semantic/index.js';
import { periodName, type Result } from './result.js';

/** The history from which a yearly pattern can be found. */
const FEWEST_FOR_A_YEAR = { week: 65, month: 15 } as const;

export function noticesOf(result: Result): string[] {
  const { grain, leftOut, isCut, isBehind, origin } = result.timeline;
  const needed = Object.entries(FEWEST_FOR_A_YEAR).find(([each]) => each === grain)?.[1] ?? 0;
  const hasCycle = result.outlooks.some(({ forecast }) => forecast.isSeasonal);
  return [
    ...leftOut.map(
      (start) => `Left out of the history as incomplete: ${periodName(result, start)}.`,
    ),
    ...(isBehind
      ? [
          `The data ends on ${isoDay(result.extent.last)}, so the ${grain}s since then are not known either.`,
        ]
      : []),
    ...(isCut
      ? [`The rows are whole ${grain}s, so they reach beyond the period that was named.`]
      : []),
    ...(origin < needed && !hasCycle
      ? [
          `A yearly pattern takes ${counted(needed, grain)} of history to find, so this forecast has none.`,
        ]
      : []),
  ];
}
