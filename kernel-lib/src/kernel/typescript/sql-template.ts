import { usageError } from '../cell/errors.js';

const CLOSED = /'[^']*'|"[^"]*"|--[^\n]*\n|\/\*[^]*?\*\//g;
const LIST_START = /\b(not\s+)?in\s*\(\s*$/i;

/** Turns sql`…` into SQL with $1, $2 and so on. A value never becomes part of the text. */
export function fromTemplate(
  strings: TemplateStringsArray,
  values: readonly unknown[],
): { sql: string; parameters: unknown[] } {
  // Raw, so that '\d' in a pattern stays as typed. Only a template's own two escapes are undone.
  const [first = '', ...pieces] = strings.raw.map((piece) => piece.replace(/\\(`|\$\{)/g, '$1'));
  const parameters: unknown[] = [];
  let sql = first;
  pieces.forEach((piece, index) => {
    const unclosed = /['"]|--|\/\*/.exec(sql.replace(CLOSED, ' '))?.[0];
    if (unclosed === "'" || unclosed === '"') {
      throw usageError(
        'A ${…} stands inside quotes, where it would not be filled in.',
        'Leave the quotes out: name = ${name}, or name LIKE ${"%" + name + "%"}.',
      );
    }
    const value = values[index];
    if (!unclosed) {
      if (value === undefined) {
        throw usageError(`Value ${index + 1} of the query is undefined.`, 'For NULL, pass null.');
      }
      // IN takes no array; these take one on both engines, an empty one too.
      if (Array.isArray(value) && /^\s*\)/.test(piece)) {
        sql = sql.replace(LIST_START, (_, not) => (not ? '<> ALL(' : '= ANY('));
      }
      sql += `$${parameters.push(value)}`;
    }
    sql += piece;
  });
  return { sql, parameters };
}
