import { z } from 'zod';
import {
  createAnswer,
  problemAnswer,
  truncationNotices,
  type Parameter,
} from '../../protocol/index.js';
import { counted } from '../../semantic/index.js';
import { defineOperation, rowCapOption } from '../operation.js';

const parameter: z.ZodType<Parameter, Parameter> = z.lazy(() =>
  z.union(
    [z.null(), z.boolean(), z.number(), z.bigint(), z.string(), z.date(), z.array(parameter)],
    'expected text, a finite number, a boolean, a date, null or an array of them',
  ),
);

export const sql = defineOperation({
  summary: 'Run one read-only SQL statement',
  example: 'sql SELECT count(*) FROM orders',
  input: z.strictObject({
    sql: z.string().trim().min(1),
    parameters: z.array(parameter).readonly().optional(),
    rowCap: rowCapOption,
  }),
  argument: 'sql',
  permission: 'query',
  served: true,
  queries: true,
  async handle(workspace, input, run) {
    const connection = await workspace.connection(run);
    const admission = await connection.admit(input.sql, input);
    if (!admission.admitted) {
      if (admission.problem.code === 'unknown-table') await workspace.connectionWithData(run);
      return problemAnswer(admission.problem);
    }
    const { query } = admission;
    run.onEvent?.({ kind: 'step', label: 'Running the query' });
    const table = await connection.warehouse.run(query, run.signal);
    return createAnswer({
      ...table,
      sql: query.displaySql,
      text: `${table.truncated ? 'The first ' : ''}${counted(table.rows.length, 'row')}.`,
      rowCap: query.rowCap,
      origin: { sql: query.writtenSql, connection: connection.identity },
      notices: [...query.notices, ...truncationNotices(table)],
      routineNotices: query.scopeNotices,
    });
  },
});
