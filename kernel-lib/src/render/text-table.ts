import { eastAsianWidth } from 'get-east-asian-width';
import { showControls, tableFormatters, type Table } from '../protocol/index.js';

/** One very long value pushes its own row out, rather than padding every other row to match. */
const WIDEST_PADDING = 80;

/** Accents, invisible characters, and whatever is joined on to an emoji. */
const NO_WIDTH = /\u200d\p{Extended_Pictographic}|[\p{Mn}\p{Me}\p{Cf}\p{Emoji_Modifier}]/gu;

export function textTable(table: Table, listing: boolean): string {
  const formatters = tableFormatters(table, listing);
  const columns = table.columns.map(({ name, type }, at) => {
    const write = formatters[at] ?? JSON.stringify;
    const texts = [name, ...table.rows.map((row) => write(row[at] ?? null))].map((text) =>
      showControls(text),
    );
    const widths = texts.map(widthOf);
    const width = Math.min(
      WIDEST_PADDING,
      widths.reduce((a, b) => Math.max(a, b), 1),
    );
    const lines = texts.map((text, row) => {
      const padding = ' '.repeat(Math.max(0, width - (widths[row] ?? 0)));
      return type === 'number' ? padding + text : text + padding;
    });
    return lines.toSpliced(1, 0, '-'.repeat(width));
  });
  const line = (row: number) =>
    columns
      .map((lines) => lines[row])
      .join('  ')
      .trimEnd();
  return Array.from({ length: table.rows.length + 2 }, (_, row) => line(row)).join('\n');
}

function widthOf(text: string): number {
  if (/^[ -~]*$/.test(text)) return text.length;
  let width = 0;
  for (const character of text.replace(NO_WIDTH, ''))
    width += eastAsianWidth(character.codePointAt(0) ?? 0);
  return width;
}
