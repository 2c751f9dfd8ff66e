import { closest } from 'fastest-levenshtein';
import { quoteText, sqlName, sqlTableName } from '../../protocol/index.js';
import type { Catalog, Expression } from '../../protocol/index.js';
import type { Database } from '../context.js';
import type { Facts, Test } from './facts.js';

export interface AbsentValue {
  readonly column: string;
  readonly value: string;
  /** The stored value that is spelt most like it. */
  readonly nearest?: string;
}

/** Asks the database about each text that the query tests a column for: a miss reads as "none". */
export async function absentValues(
  { tests }: Facts,
  database: Database,
  catalog: Catalog,
  signal?: AbortSignal,
): Promise<AbsentValue[]> {
  const rowsOf = async (sql: string) => (await database.query(sql, { signal })).rows;
  const absent: AbsentValue[] = [];
  for (const test of tests) {
    const origin = test.columns[0]?.origin;
    const reader = origin && readerOf(test, catalog);
    if (!reader) continue;
    const table = sqlTableName(origin.table, catalog);
    for (const value of wholeTexts(test)) {
      const probe = `SELECT 1 FROM ${table} WHERE ${reader.holds(quoteText(value))} LIMIT 1`;
      if ((await rowsOf(probe)).length > 0) continue;
      const sample = `SELECT DISTINCT v FROM (SELECT ${reader.values} AS v FROM ${table} LIMIT 100000) AS sampled LIMIT 2000`;
      const stored = (await rowsOf(sample)).flat().filter((cell) => typeof cell === 'string');
      absent.push({ column: origin.column.name, value, nearest: nearestOf(value, stored) });
    }
  }
  return absent;
}

/** SQL for the texts that the test looks at, and for whether a row has a given one. */
function readerOf({ subject, operator }: Test, catalog: Catalog) {
  const column = subject?.kind === 'column' ? subject.origin?.column : undefined;
  if (column && operator === 'in' && /^(text|varchar)\[\]$/i.test(column.nativeType)) {
    const list = sqlName(column.name, catalog);
    return { values: `unnest(${list})`, holds: (text: string) => `${text} = ANY (${list})` };
  }
  const values = subject && textSql(subject, catalog);
  const equals = operator === 'ilike' ? 'ILIKE' : '=';
  return values ? { values, holds: (text: string) => `${values} ${equals} ${text}` } : undefined;
}

/** The texts that a value must equal to pass the test. */
function wholeTexts({ operator, literals }: Test): string[] {
  const texts = literals.filter(({ type }) => type === 'text').map(({ value }) => value);
  if (operator === '=' || operator === 'in') return texts;
  return operator === 'like' || operator === 'ilike' ? texts.filter((it) => !/[%_]/.test(it)) : [];
}

/** SQL for a stored text or a field of stored JSON, perhaps trimmed or in one case. */
function textSql(subject: Expression, catalog: Catalog): string | undefined {
  if (subject.kind === 'column') {
    const column = subject.origin?.column;
    if (column?.type !== 'text') return undefined;
    const name = sqlName(column.name, catalog);
    // An enum raises an error for a text that it lacks.
    return column.enumValues ? `CAST(${name} AS TEXT)` : name;
  }
  if (subject.kind !== 'call') return undefined;
  const [first, second] = subject.args;
  if (subject.name === '->>' && first?.kind === 'column' && first.origin) {
    const isField = second?.kind === 'literal' && second.type === 'text';
    const name = sqlName(first.origin.column.name, catalog);
    return isField ? `(${name} ->> ${quoteText(second.value)})` : undefined;
  }
  const inner =
    first && !second && /^(lower|upper|b?trim)$/.test(subject.name) && textSql(first, catalog);
  return inner ? `${subject.name}(${inner})` : undefined;
}

function nearestOf(value: string, stored: string[]): string | undefined {
  const plain = (text: string) => text.trim().toLowerCase();
  const alike = stored.find((each) => plain(each) === plain(value));
  return alike ?? (stored.length > 0 ? closest(value, stored) : undefined);
}
