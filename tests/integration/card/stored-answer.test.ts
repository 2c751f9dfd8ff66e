import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readXlsx } from 'hucre/xlsx';
import { describe, expect, test } from 'vitest';
import { openBookshop } from '../../support/bookshop.js';
import { useSharedData } from '../../support/shared-data.js';
import { SHOP, stored } from './shop.js';

const openShared = useSharedData(openBookshop);

async function download(session, input, format) {
  const pieces = [];
  const onEvent = (event) => event.kind === 'bytes' && pieces.push(event.bytes);
  const reply = await session.run('download', { ...input, format }, { onEvent });
  return { ...reply, file: Buffer.concat(pieces) };
}

async function downloadSql(sql, format, more = {}) {
  const { session } = await openShared();
  return download(session, stored(await session.run('sql', { sql, ...more })), format);
}

const AWKWARD = `SELECT '=1+1' AS "=name", '00123' AS zip, 1234567890123456789 AS card, -1.5 AS change,
  '北京, مصر' AS place, '_x0041_' AS code, DATE '2026-03-01' AS day,
  TIMESTAMPTZ '2026-03-01 09:30:00Z' AS seen, DATE '1850-01-01' AS old, NULL AS nothing, true AS yes`;

describe('a download', () => {
  test('as CSV has a byte order mark, and keeps text from being converted', async () => {
    const { file, notices } = await downloadSql(AWKWARD, 'csv');
    expect(file.toString()).toBe(
      `\ufeff"'=name",zip,card,change,place,code,day,seen,old,nothing,yes\r\n` +
        `"'=1+1","\t00123","\t1234567890123456789",-1.5,"北京, مصر",_x0041_,2026-03-01,2026-03-01 09:30:00,1850-01-01,,TRUE\r\n`,
    );
    expect(notices).toEqual([
      expect.stringContaining('Times are in'),
      expect.stringContaining('4 values'),
    ]);
  });

  test('as Excel gives each value its type, and has no formula', async () => {
    const { sheets } = await readXlsx((await downloadSql(AWKWARD, 'xlsx')).file);
    expect(sheets[0].rows[0][0]).toBe('=name');
    expect(sheets[0].rows[1]).toEqual([
      ...['=1+1', '00123', '1234567890123456789', -1.5, '北京, مصر', '_x0041_'],
      ...[new Date('2026-03-01'), new Date('2026-03-01T09:30:00Z'), '1850-01-01', null, true],
    ]);
    expect([...(sheets[0].cells?.values() ?? [])].filter(({ formula }) => formula)).toEqual([]);
  });

  test('has the rows past the row cap, with bound values and a closing comment', async () => {
    const more = { parameters: [25_000], rowCap: 5 };
    const { file, text } = await downloadSql(
      'SELECT range AS n FROM range($1) ORDER BY 1 -- all',
      'csv',
      more,
    );
    expect(text).toBe('Downloaded 25,000 rows.');
    expect(file.toString().split('\r\n').slice(-2)).toEqual(['24999', '']);
  });

  test.each([
    ['FROM range(1048576)', 'xlsx', /1,048,575 rows.*Excel sheet.*as CSV/],
    ['FROM range(9000000000)', 'csv', /more than 2,000,000 rows/],
    ["SELECT repeat('x', 40000) AS note", 'xlsx', /note is longer.*as CSV/],
  ])('refuses %s as %s', async (sql, format, cause) => {
    expect(await downloadSql(sql, format)).toMatchObject({
      code: 'too-large',
      text: expect.stringMatching(cause),
    });
  });
});

describe('a stored answer', () => {
  test('keeps its SQL from before the row cap and scope, which apply once', async () => {
    const files = { 'askbook.yaml': 'scope:\n  - { column: channel, equals: web }\n' };
    const { session } = await openShared({ files });
    const answer = await session.run('sql', { sql: 'SELECT sale_id FROM sales ORDER BY 1;' });
    expect(answer.sql).toMatch(/'web'[^]*LIMIT 10001/);
    expect(answer.origin.sql).toBe('SELECT sale_id FROM sales ORDER BY 1');
    const { file } = await download(session, stored(answer), 'csv');
    expect(file.toString()).toBe('\ufeffsale_id\r\n1\r\n3\r\n4\r\n6\r\n');
  });

  test('passes the guard, and must be the SQL that it shows', async () => {
    const { session } = await openShared();
    const input = stored(await session.run('sql', { sql: 'FROM sales' }));
    const edited = (sql) =>
      download(session, { ...input, origin: { ...input.origin, sql } }, 'csv');
    expect(await edited('DELETE FROM sales')).toMatchObject({ code: 'not-read-only' });
    expect((await edited('FROM authors')).text).toContain('not the SQL that it shows');
  });

  test('runs on other data only once that is agreed to, and says so', async () => {
    const { session } = await openBookshop({ files: { 'copy/sales.csv': 'n\n7\n' } });
    const input = stored(await session.run('sql', { sql: 'FROM sales' }));
    await session.run('connect', { sources: ['copy'] });
    const asked = await download(session, input, 'csv');
    expect(asked.text).toBe('This answer came from data, but the kernel is now on copy.');
    expect(asked.file).toHaveLength(0);
    const agreed = await download(
      session,
      { ...input, agreedTo: asked.origin.connection.id },
      'csv',
    );
    expect(agreed.file.toString()).toBe('\ufeffn\r\n7\r\n');
    expect(agreed.notices).toEqual(['This ran on copy, not where the answer came from.']);
  });

  test('is the one that is verified, though another came after it', async () => {
    const { session, ask, cwd } = await openBookshop({ files: SHOP, db: undefined });
    const answer = await ask('revenue by region');
    await ask('refunds by channel');
    const saved = await session.run('endorse', { ...stored(answer), question: answer.question });
    expect(saved.text).toContain('is a verified query');
    expect(readFileSync(join(cwd, 'verified.yaml'), 'utf8')).not.toContain('returned');
    expect(await ask('revenue by region')).toMatchObject({ trust: 'curated', rows: answer.rows });
  });
});
