import { StatementType } from '@duckdb/node-api';
import type { DuckDBConnection, DuckDBPreparedStatement } from '@duckdb/node-api';
import { withoutExplain } from '../statement.js';
import type { Statement } from '../statement.js';
import { withPrepared } from './parameters.js';

const COPY_OPERATOR = /"name": "[A-Z_]*COPY[A-Z_]*"/;

/**
 * A read-only transaction protects tables, not files or settings. DuckDB lets COPY overwrite any
 * file that it may read, the database included, and calls `WITH c AS (COPY …) FROM c` a SELECT.
 * Only the plan shows that. A view or macro cannot hold a COPY, so the word must be in the text.
 */
export async function refuseWrites(
  connection: DuckDBConnection,
  { statementType }: DuckDBPreparedStatement,
  { text, parameters }: Statement,
): Promise<void> {
  const query = withoutExplain(text);
  const type =
    statementType === StatementType.EXPLAIN
      ? await withPrepared(connection, query, [], (inner) => inner.statementType)
      : statementType;
  const copies = () =>
    withPrepared(connection, `EXPLAIN (FORMAT json) ${query}`, parameters, async (plan) =>
      (await plan.runAndReadAll()).getRows().some((row) => COPY_OPERATOR.test(row.join())),
    );
  if (type !== StatementType.SELECT || (/copy/i.test(text) && (await copies()))) {
    throw new Error('This connection is read-only, and runs nothing but queries.');
  }
}
