import { DuckDBInstance } from '@duckdb/node-api';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  bindSql,
  createScanner,
  loadDisclosure,
  Placeholders,
  releasePrompt,
  worded,
} from '../../../kernel-lib/src/egress/index.js';
import { findEndpoint } from '../../../kernel-lib/src/models/index.js';

describe('the scanner', () => {
  const scan = async (text, env = {}) =>
    (await createScanner(env).scan(text)).map(({ kind, start, end }) => [
      kind,
      text.slice(start, end),
    ]);

  it.each([
    ['email', "o'hara+x@büro.example"],
    ['phone', '+92 300 1234567'],
    ['phone', '(415) 555-2671'],
    ['phone', '020 7946 0958'],
    ['card', '4111 1111 1111 1111'],
    ['card', '378282246310005'],
    ['iban', 'DE89 3704 0044 0532 0130 00'],
    ['iban', 'gb82west12345698765432'],
    ['id', '078-05-1120'],
    ['id', '35202-1234567-1'],
    ['id', 'QQ 12 34 56 C'],
    ['id', '12345678Z'],
    ['ip', '192.0.2.44'],
    ['ip', '2001:db8::7'],
    ['host', 'postgres://me:secret@db.example/shop'],
    ['host', 'db7.corp.internal:5432'],
    ['key', 'sk-proj-abcdefghijklmnop'],
    ['key', '9f86d081884c7d659a2feaa0c55ad015'],
    ['name', 'John Smith'],
    ['name', 'Oluwaseun Adeyemi'],
    ['name', 'maria garcia'],
  ])('finds the %s %s', async (kind, value) => {
    expect(await scan(`orders of ${value} from 2025?`)).toEqual([[kind, value]]);
  });

  it('leaves a possessive outside a name, and finds a password that the environment holds', async () => {
    expect(await scan("show Jane Doe's orders, hunter2x", { PGPASSWORD: 'hunter2x' })).toEqual([
      ['name', 'Jane Doe'],
      ['key', 'hunter2x'],
    ]);
  });

  it.each([
    'revenue between 2025-01-01 and 2025-03-31 at 12:30:00',
    'orders from 01/02/2026 to 03/04/2026',
    'sessions on version 1.13.5 longer than 600000 ms',
    'top 10 of 2023 2024 2025 2026 over 1,250,000.50',
    'average of orders.total_amount_before_discount by primary key',
  ])('finds nothing in: %s', async (text) => expect(await scan(text)).toEqual([]));

  it('asks no Presidio beyond this machine', async () => {
    await expect(scan('x', { PRESIDIO_URL: 'http://presidio.invalid' })).rejects.toThrow(
      /not a plain address on this machine/,
    );
  });
});

describe('what may go elsewhere', () => {
  const release = (part) => releasePrompt([{ role: 'user', parts: [part] }], 'elsewhere');

  it('is what was cleared, and neither a copy of it nor text put into it', () => {
    const cleared = worded`Write SQL.`;
    expect(release(cleared)).toEqual([{ role: 'user', content: 'Write SQL.' }]);
    expect(() => release({ kind: cleared.kind, text: cleared.text })).toThrow(/may not leave/);
    expect(() => worded`Row: ${{ kind: 'schema', text: '1, 2' }}`).toThrow(/not cleared/);
  });

  it('holds nothing of SQL but the language and public names', async () => {
    const columns = ['city', 'email'].map((name) => ({ name, type: 'text', nativeType: 'TEXT' }));
    const catalog = {
      tables: [{ schema: 'main', name: 't', kind: 'table', columns }],
      functions: [],
    };
    const disclosure = new (await loadDisclosure())(
      { catalog, model: { cubes: [] } },
      ({ name }) => name === 'email',
      { placeholders: new Placeholders() },
    );
    const piece = fc.constantFrom(
      ...['zq', 'email', '7391', '☃', 'city', 'SELECT', ' ', '\n'],
      ...["'", '"', '$$', '$a$', 'E', '\\', '--', '/*', '*/', '{', '}', '.', '('],
    );
    fc.assert(
      fc.property(fc.array(piece), (pieces) => {
        expect(disclosure.sql(pieces.join('')).text).not.toMatch(/zq|email|7391|☃/);
      }),
      { seed: 5, numRuns: 2000 },
    );
  });

  it.each([
    ['default', {}, { code: 'egress-refused' }],
    ['hybrid', {}, { service: 'ollama', trusted: false }],
    [
      'local',
      { ASKBOOK_TRUSTED_ENDPOINTS: 'http://gpu.invalid:11434' },
      { code: 'egress-refused' },
    ],
  ])('counts Ollama on another host as cloud in the %s mode', async (mode, more, found) => {
    const env = { OLLAMA_HOST: 'gpu.invalid', ...more };
    expect(await findEndpoint('ollama:m', { env, mode })).toMatchObject(found);
  });
});

describe('binding', () => {
  const bind = (sql, ...values) => {
    const placeholders = new Placeholders();
    placeholders.nameFor('value', values);
    return bindSql(sql.replaceAll('?', '{{value_1}}'), placeholders);
  };

  it('keeps any value a value, in a pattern too', async () => {
    const connection = await (await DuckDBInstance.create()).connect();
    const unit = fc.constantFrom(...'ab\'"\\%_$&;'.split(''), '--', '{{value_1}}', '\n');
    const text = fc.string({ unit, maxLength: 4 });
    await fc.assert(
      fc.asyncProperty(text, text, async (value, stored) => {
        const { sql } = bind("SELECT '?', ?, $1 LIKE '%?%' -- ?", value);
        const { 0: row } = (await connection.runAndReadAll(sql, [stored])).getRows();
        expect(row).toEqual([value, value, stored.includes(value)]);
      }),
      { seed: 5, numRuns: 200 },
    );
  });

  it.each([
    ["c='?'", "c IN('a', 'A')"],
    ["c != '?'", "c  NOT IN ('a', 'A')"],
    ["c NOT IN ('x', ?)", "c NOT IN ('x', 'a', 'A')"],
  ])('spreads several values in %s', (sql, bound) => {
    expect(bind(sql, 'a', 'A')).toEqual({ sql: bound });
  });

  it.each([
    ["c = lower('?')", 'a', 'A'],
    ["c LIKE '%?%'", 'a', 'A'],
    ["c LIKE '%' || '?' || '%'", '5%'],
    ["c ~ '?'", 'a.b'],
    ["c = E'?'", 'a'],
    ['c = $$?$$', 'a'],
  ])('refuses %s where it could change the meaning', (sql, ...values) => {
    expect(bind(sql, ...values)).toEqual({ fault: 'misplaced-placeholder' });
  });
});
