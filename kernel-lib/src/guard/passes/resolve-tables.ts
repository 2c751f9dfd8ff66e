import { distance } from 'fastest-levenshtein';
import {
  AskbookError,
  sqlTableName,
  type Catalog,
  type CatalogTable,
} from '../../protocol/index.js';
import type { ResolvedTables, Statement } from '../engine.js';
import { findTable } from '../names.js';

const FILE_OR_ADDRESS = /[/\\*]|\.(csv|tsv|txt|parquet|\w*json\w*|xlsx?|duckdb|db|gz|zst)$/i;

/** Every table must be in the catalog: that keeps out files, system tables and other databases. */
export function resolveTables({ survey }: Statement, catalog: Catalog): ResolvedTables {
  return new Map(survey.tables.map((table) => [table, requireTable(table.path, catalog)]));
}

export function requireTable(path: readonly string[], catalog: Catalog): CatalogTable {
  const table = findTable(path, catalog);
  if (table) return table;

  const written = path.join('.');
  if (FILE_OR_ADDRESS.test(written)) {
    throw new AskbookError(
      'not-allowed',
      `A query cannot read a file or an address, such as ${written}.`,
      'Connect to the file with %connect or --db, then query it by its table name.',
    );
  }
  const nearest = nearestNames(path.at(-1) ?? '', catalog);
  throw new AskbookError(
    'unknown-table',
    `There is no table named ${written} that you may read.`,
    nearest.length > 0
      ? `The nearest ${nearest.length > 1 ? 'names are' : 'name is'} ${nearest.join(', ')}.`
      : 'Connect to a source that has tables.',
  );
}

function nearestNames(name: string, catalog: Catalog): string[] {
  const wanted = name.toLowerCase().slice(0, 100);
  const ranked = catalog.tables
    .map((table) => {
      const known = table.name.toLowerCase();
      const edits = distance(wanted, known) / Math.max(wanted.length, known.length);
      return { table, gap: known.includes(wanted) || wanted.includes(known) ? edits / 2 : edits };
    })
    .sort((a, b) => a.gap - b.gap);
  const close = ranked.filter(({ gap }) => gap <= 0.4);
  return (close.length > 0 ? close : ranked)
    .slice(0, 3)
    .map(({ table }) => sqlTableName(table, catalog));
}
