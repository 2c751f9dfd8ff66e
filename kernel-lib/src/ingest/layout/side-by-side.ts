import { SAMPLE_ROWS } from '../limits.js';
import { firstRows, keyOf, keysOf, STAGED, type Grid, type Row } from '../read/grid.js';
import { selectRow, type Load } from '../scratch.js';
import { isValue, toLine } from './cells.js';
import { shapeOf } from './shape.js';
import { labelOf } from './total-labels.js';

/** A run of columns between empty ones, which could be a table of its own. */
interface Block {
  readonly first: number;
  /** The rows in which it has a record, and what stands first in each. */
  readonly records: ReadonlyMap<number, string>;
  /** The name of its first column. */
  readonly lead: string | undefined;
  /** It has a title, or a label for its total, as a table of its own does. */
  readonly isFramed: boolean;
}

const WHOLE = 'temp.main.whole';

/**
 * The staged columns, cut where an empty one is followed by labels with figures of their own.
 * Figures alone after a gap belong to the labels on their left.
 */
export async function findBlocks(load: Load, width: number): Promise<Block[]> {
  const { headerRow, sideBySide } = load.file.options;
  if (sideBySide === 'join' || (headerRow !== undefined && !sideBySide)) return [];
  const counts = keysOf(width).map((key) => `count(${key})`);
  const used = await selectRow<bigint>(
    load,
    `SELECT ${counts.join()} FROM ${STAGED} WHERE row <= ${SAMPLE_ROWS}`,
  );
  const starts = used.flatMap((count, at) => (count && !used[at - 1] ? at : []));
  if (starts.length < 2) return [];
  const lines = await firstRows(load, width);
  const blocks = starts.flatMap((first, at) => blockAt(lines, first, starts[at + 1] ?? width));
  return blocks.length > 1 && blocks[0]?.first === starts[0] ? blocks : [];
}

function blockAt(lines: readonly Row[], first: number, end: number): Block | never[] {
  const all = lines.map((line) => toLine({ ...line, cells: line.cells.slice(first, end) }));
  const own = all.filter(({ filled }) => filled.length > 1);
  const { kinds } = shapeOf(own);
  const records = own.filter((line) => line.kinds.some(isValue) && labelOf(line)?.rest !== '');
  const lead = own[0]?.kinds[0] === 'text' ? own[0].cells[0]?.toLowerCase() : undefined;
  const hasLabels = kinds[0] !== 'number' || kinds[1] === 'text' || kinds[1] === 'date';
  if (!lead || !hasLabels || !kinds.slice(1).includes('number') || records.length < 2) return [];
  const hasTitle = all.some(({ row, filled }) => filled.length > 0 && row < (own[0]?.row ?? 0));
  const isFramed =
    hasTitle || own.some((line) => line.kinds.some(isValue) && labelOf(line)?.rest === '');
  return {
    first,
    lead,
    isFramed,
    records: new Map(records.map(({ row, cells }) => [row, cells[0] ?? ''])),
  };
}

/** True where a row of one block is not the same record as that row of the next. */
export function areSeparate(blocks: readonly Block[]): boolean {
  const isUnbroken = ({ records }: Block) =>
    Math.max(...records.keys()) - Math.min(...records.keys()) < records.size;
  const pairs = blocks.slice(1).map((right, at) => [blocks[at] ?? right, right] as const);
  return (
    pairs.length > 0 &&
    pairs.every(([left, right]) => {
      const outruns = (one: Block, other: Block) =>
        [...one.records].some(([row, label]) => label && !other.records.has(row));
      if (left.lead === right.lead)
        return [...right.records].some(([row, label]) => left.records.get(row) !== label);
      if (left.isFramed && right.isFramed) return true;
      // Cells that only some records have leave gaps all the way down.
      return (
        (outruns(right, left) && isUnbroken(left)) || (outruns(left, right) && isUnbroken(right))
      );
    })
  );
}

/** True where nothing shows that the rows of the blocks belong together. */
export const mayBeSeparate = (blocks: readonly Block[]) =>
  new Set(blocks.map(({ lead }) => lead)).size > 1;

/** Leaves each block in turn alone in the staging table, with its rows and columns in place. */
export async function* stageEach(load: Load, grid: Grid, blocks: readonly Block[], width: number) {
  const { connection } = load;
  await connection.run(`DROP TABLE IF EXISTS ${WHOLE}; ALTER TABLE ${STAGED} RENAME TO whole`);
  for (const [index, { first }] of blocks.entries()) {
    const end = blocks[index + 1]?.first ?? width;
    const isOwn = (at: number) => at < end && (at >= first || index === 0);
    const own = keysOf(width).filter((_, at) => isOwn(at));
    const cells = keysOf(width).map((key, at) => (isOwn(at) ? keyOf(at) : `NULL::TEXT AS ${key}`));
    await connection.run(
      `CREATE OR REPLACE TEMP TABLE ${STAGED} AS SELECT row, fields, ${cells.join()} FROM ${WHOLE}
       WHERE row <= (SELECT max(row) FROM ${WHOLE} WHERE coalesce(${own.join()}) IS NOT NULL) ORDER BY row`,
    );
    const { sheet } = grid;
    const merges = sheet?.merges.filter(({ firstColumn }) => isOwn(firstColumn)) ?? [];
    yield { grid: { ...grid, sheet: sheet && { ...sheet, merges } }, first };
  }
  await connection.run(`DROP TABLE ${WHOLE}`);
}
