import { describe, expect, test } from 'vitest';
import { expressionsOf, selectsOf } from '../../../kernel-lib/src/guard/index.js';
import { databaseFolder, hasSharedData, readQuestions } from '../../support/benchmark-data.js';
import { DIALECTS, unordered, useDatabases } from './databases.js';

const open = useDatabases();
const SETS = [
  ['duckdb', 'spider'],
  ['duckdb', 'defog'],
  ['duckdb', 'acme'],
  ['postgres', 'defog'],
].filter(([dialect]) => DIALECTS.includes(dialect));

/** Columns that the outline could not tie to an entry of FROM. */
function unresolved(outline) {
  return selectsOf(outline)
    .flatMap(({ items, joinConditions, groupBy, orderBy, where, having }) => [
      ...items.map(({ value }) => value),
      ...orderBy.map(({ by }) => by),
      ...[...joinConditions, ...groupBy, where, having].filter(Boolean),
    ])
    .flatMap(expressionsOf)
    .filter(
      ({ kind, source, origin }) => kind === 'column' && (!source || (source.table && !origin)),
    );
}

describe.skipIf(!hasSharedData)('every gold query passes with unchanged rows', () => {
  test.each(SETS)('%s, %s', async (dialect, set) => {
    const questions = readQuestions(set);
    expect(questions).not.toHaveLength(0);
    for (const db of new Set(questions.map(({ db }) => db))) {
      const database = await open(dialect, { folder: databaseFolder(set, db) });
      const texts = questions
        .filter((question) => question.db === db)
        .flatMap(({ gold, goldDuckdb = [] }) => (dialect === 'duckdb' ? goldDuckdb : gold));
      for (const sql of new Set(texts)) {
        const query = await database.admitted(sql);
        expect.soft(unresolved(query.outline()), sql).toEqual([]);
        // The same text can break a tie differently from one run to the next.
        if (query.text === sql) await database.warehouse.explain(query);
        else {
          const rows = unordered(await database.warehouse.run(query));
          expect.soft(rows, sql).toEqual(unordered(await database.bare(sql)));
        }
      }
    }
  });
});
