import type { Row } from '../read/grid.js';
import type { Report } from '../report.js';
import type { Load } from '../scratch.js';
import { written } from './cells.js';
import type { Region } from './region.js';
import type { Verdicts } from './verdicts.js';

/** A language model that may be shown rows. Only a local or a trusted one can have this type. */
export interface RowJudge {
  readonly where: 'local';
  readonly name: string;
  /** `rows` are the table's first and last, numbered. */
  isData(rows: string, row: number): Promise<boolean>;
}

const SHOWN_ROWS = 20;
const MOST_QUESTIONS = 5;

/** Has a local model decide the rows that structure and arithmetic leave in doubt. */
export async function judgeDoubts(
  load: Load,
  { header }: Region,
  lines: readonly Row[],
  verdicts: Verdicts,
  report: Report,
): Promise<void> {
  const ends = new Set([...lines.slice(0, SHOWN_ROWS), ...lines.slice(-SHOWN_ROWS)]);
  const doubts = [...verdicts.doubts].filter(([line]) => ends.has(line)).slice(0, MOST_QUESTIONS);
  if (load.file.options.judge !== 'model' || doubts.length === 0) return;
  const judge = await load.openJudge?.();
  if (!judge) {
    report.notice('No model judged the rows in doubt: only a local or a trusted one may see rows.');
    return;
  }
  const rows = [...header.lines, ...ends]
    .map(
      ({ row, cells }) =>
        `${row}: ${cells
          .slice(0, 8)
          .map((cell) => written(cell).slice(0, 24))
          .join(' | ')}`,
    )
    .join('\n');
  for (const [line, reason] of doubts) {
    load.progress(`asking ${judge.name} about row ${line.row}`);
    const isData = await judge.isData(rows, line.row);
    report.notice(`${judge.name} judged row ${line.row} ${isData ? 'to be' : 'not to be'} data.`);
    if (!isData) verdicts.drop(line, reason === 'total' ? 'unchecked total' : reason);
  }
}
