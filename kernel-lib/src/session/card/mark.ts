import { AskbookError, type Answer, type Cell, type DrillOffer } from '../../protocol/index.js';
import type { MarkInput } from '../operations/card.js';

export interface Drill {
  readonly offer: DrillOffer;
  take(): Promise<Answer>;
}

/** Such as `West, Feb 2026`. */
export function markName({ keys, except, bin }: MarkInput): string {
  if (bin) return `${bin.from} to under ${bin.before}`;
  return [...keys.map(({ text }) => text), ...(except ? ['Other'] : [])].join(', ');
}

/** The whole mark and, where it has several keys, each alone: one line, or one month. */
export function narrowings(mark: MarkInput): MarkInput[] {
  const parts = [
    ...mark.keys.map((key) => ({ ...mark, keys: [key], except: undefined })),
    ...(mark.except ? [{ ...mark, keys: [] }] : []),
  ];
  return parts.length > 1 ? [mark, ...parts] : [mark];
}

export function filterOffer(mark: MarkInput, at: number): DrillOffer {
  const crumb = markName(mark);
  return { id: `filter ${at}`, kind: 'filter', label: `Filter to ${crumb}`, crumb };
}

/** Sums of floats differ in their last digits from one run to the next. */
export function isSameValue({ value }: MarkInput, cell: Cell | undefined): boolean {
  if (value === null || cell === null || cell === undefined) return value === (cell ?? null);
  return Math.abs(Number(cell) - value) <= Math.abs(value) * 1e-6 + 1e-9;
}

export function lostMark(mark: MarkInput): AskbookError {
  return new AskbookError(
    'stale-query',
    `${markName(mark)} cannot be found again as the chart shows it: the data may have changed.`,
    'Run the question again, and drill down from that answer.',
  );
}

export function changedNotices(mark: MarkInput, cell: Cell | undefined): string[] {
  if (isSameValue(mark, cell)) return [];
  const [was, now] = [mark.value, cell ?? null].map((value) => JSON.stringify(value));
  return [
    `The data has changed: for ${markName(mark)} the chart had ${was ?? ''}, and it is now ${now ?? ''}.`,
  ];
}
