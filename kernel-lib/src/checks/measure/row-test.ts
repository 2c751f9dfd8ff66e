import { sqlName, sqlTableName, type CatalogColumn } from '../../protocol/index.js';
import type { CatalogTable } from '../../protocol/index.js';
import type { Check } from '../define/check.js';
import { enclosedSql } from './authors-sql.js';
import { cannotRun, type CheckContext } from './context.js';
import { findColumn, requireTable } from './find-names.js';
import { outsideSql, unacceptedSql } from './value-tests.js';

/** Which rows a check examines, and which of them fail. */
interface RowTest {
  readonly examined?: string;
  readonly fails?: string;
  /** In place of `fails`: a row fails if an earlier one has the same value of this. */
  readonly repeats?: string;
  /** `fails` for each column alone, to tell which are at fault. */
  readonly byColumn?: readonly string[];
  /** It finds at most one row, so the checks beside it count the same rows. */
  readonly join?: string;
}

export function rowTest(
  { written }: Check,
  columns: readonly CatalogColumn[],
  position: number,
  context: CheckContext,
): RowTest {
  const names = columns.map(({ name }) => sqlName(name, context.catalog));
  const present = names.map((name) => `${name} IS NOT NULL`);
  const any = (tests: string[]) => (tests.length > 1 ? `(${tests.join(' OR ')})` : tests.join());
  const eachColumn = (tests: string[]) => ({ fails: any(tests), byColumn: tests });
  switch (written.kind) {
    case 'nulls':
      return eachColumn(names.map((name) => `${name} IS NULL`));
    case 'accepted_values': {
      const tests = columns.map((column) => unacceptedSql(column, written.values, context));
      return { examined: any(present), ...eachColumn(tests) };
    }
    case 'range': {
      const tests = columns.map((column) => `(${outsideSql(column, written, context)})`);
      return { examined: any(present), ...eachColumn(tests) };
    }
    case 'duplicates': {
      const repeats = names.length > 1 ? `(${names.join(', ')})` : names.join();
      return { examined: present.join(' AND '), repeats };
    }
    case 'references': {
      const parent = requireTable(written.to, context);
      const keys = keysOf(parent, written.key, columns).map((key) => findColumn(key, parent));
      const alias = `referenced_${position + 1}`;
      return { examined: present.join(' AND '), ...lookUp(columns, parent, keys, alias, context) };
    }
    case 'sql':
      return { fails: enclosedSql(written.fails_when ?? '', context.day) };
    default:
      return {};
  }
}

function keysOf(
  parent: CatalogTable,
  key: string | string[] | undefined,
  columns: readonly CatalogColumn[],
): readonly string[] {
  if (key !== undefined) return [key].flat();
  const names = columns.map(({ name }) => name);
  const { primaryKey } = parent;
  if (primaryKey.length === 1 && names.length === 1) return primaryKey;
  if (names.every((name) => parent.columns.some((column) => column.name === name))) return names;
  return cannotRun(`It is not clear which column of ${parent.name} is meant.`, 'Name it in "key".');
}

function lookUp(
  columns: readonly CatalogColumn[],
  parent: CatalogTable,
  keys: readonly CatalogColumn[],
  alias: string,
  { catalog }: CheckContext,
): RowTest {
  const pairs = keys.map((key, at) => {
    const column = columns[at] ?? key;
    // Left to the engine, both '7' and '007' would match 7, and repeat its row.
    const spell = ({ name }: CatalogColumn) =>
      column.type === key.type
        ? sqlName(name, catalog)
        : `CAST(${sqlName(name, catalog)} AS VARCHAR)`;
    return { own: spell(column), theirs: spell(key), name: `${alias}_key_${at + 1}` };
  });
  const items = pairs.map(({ theirs, name }) => `${theirs} AS ${name}`).join(', ');
  const on = pairs.map(({ own, name }) => `${own} = ${name}`).join(' AND ');
  return {
    join: `LEFT JOIN (SELECT DISTINCT ${items} FROM ${sqlTableName(parent, catalog)}) AS ${alias} ON ${on}`,
    fails: `${alias}_key_1 IS NULL`,
  };
}
