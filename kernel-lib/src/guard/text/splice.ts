export interface Edit {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

/** Applies edits in text order. One that overlaps an earlier one, as a repeat does, is left out. */
export function splice(sql: string, edits: readonly Edit[]): string {
  let result = '';
  let position = 0;
  for (const { start, end, text } of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    if (start < position) continue;
    result += sql.slice(position, start) + text;
    position = end;
  }
  return result + sql.slice(position);
}
