import { expect, test } from 'vitest';
import { fromTemplate } from '../../../kernel-lib/src/kernel/typescript/sql-template.js';

const sql = (strings, ...values) => fromTemplate(strings, values);

test('values become parameters, and the text stays as typed', () => {
  expect(sql`select '\d\`' where a = ${1} and b NOT IN (${['x']})`).toEqual({
    sql: "select '\\d`' where a = $1 and b <> ALL($2)",
    parameters: [1, ['x']],
  });
});

test('a value in a comment is left out', () => {
  expect(
    sql`select -- it's ${1}
${2}`.parameters,
  ).toEqual([2]);
});

test('a value in quotes, or an undefined one, is an error', () => {
  expect(() => sql`where name like '%${'a'}%'`).toThrow('inside quotes');
  expect(() => sql`where name = ${undefined}`).toThrow('Value 1 of the query is undefined');
});
