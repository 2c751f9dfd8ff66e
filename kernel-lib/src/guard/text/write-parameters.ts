import {
  isList,
  postgresText,
  quoteText,
  type Dialect,
  type Parameter,
} from '../../protocol/index.js';
import { ownLiteral } from '../trino/literals.js';
import { splice } from './splice.js';
import { tokenize } from './tokens.js';

/** The query with each `$n` written as a literal, ready to paste into another client. */
export function writeParameters(
  sql: string,
  parameters: readonly Parameter[],
  dialect: Dialect,
): string {
  if (parameters.length === 0) return sql;
  const edits = tokenize(sql)
    .filter(({ kind }) => kind === 'parameter')
    .map(({ start, end, text }) => ({
      start,
      end,
      text: literal(parameters[Number(text.slice(1)) - 1] ?? null, dialect),
    }));
  return splice(sql, edits);
}

function literal(value: Parameter, dialect: Dialect): string {
  const own = dialect === 'trino' && ownLiteral(value);
  if (own) return own;
  if (value === null) return 'NULL';
  if (typeof value === 'string') return quoteText(value);
  if (typeof value === 'boolean') return value ? 'TRUE' : 'FALSE';
  if (value instanceof Date) return `TIMESTAMPTZ ${quoteText(value.toISOString())}`;
  if (isList(value)) {
    // Unlike ARRAY[…], this form takes its type from its place in the query, as a parameter does.
    if (dialect === 'postgres') return quoteText(postgresText(value));
    const items = value.map((item) => literal(item, dialect)).join(', ');
    return `${dialect === 'trino' ? 'ARRAY' : ''}[${items}]`;
  }
  if (typeof value === 'number' && !Number.isFinite(value)) return `'${value}'::float8`;
  // A bare minus sign could make a comment of `1-$1`, and binds less tightly than `::`.
  return value < 0 ? `(${String(value)})` : String(value);
}
