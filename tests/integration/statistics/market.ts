import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';
import { DateTime } from 'luxon';
import { afterAll, beforeAll } from 'vitest';
import { openSession } from '../../../kernel-lib/src/session/index.js';
import { hasPostgres, runSql, startPostgres } from '../../support/postgres.js';
import { hasTrino, trinoOver } from '../../support/trino.js';

export const ENGINES = ['duckdb', hasPostgres && 'postgres', hasTrino && 'trino'].filter(Boolean);
const TODAY = '2026-03-18';
const ZONE = 'America/New_York';

let state = 7;
const random = () => (state = (state * 48271) % 2147483647) / 2147483647;
const below = (n) => Math.floor(random() * n);

/** Sales rise from January 2025 to today. June has none, and many fall on the next day in UTC. */
export const sales = [];
for (let days = 0; days <= 441; days++) {
  const date = DateTime.fromISO('2025-01-01', { zone: ZONE }).plus({ days });
  if (date.month === 6) continue;
  const count = date.toISODate() === '2026-02-10' ? 40 : 4 + below(3) + Math.floor(days / 100);
  for (let at = 0; at < count; at++) {
    const weight = 1 + below(20);
    sales.push({
      id: sales.length + 1,
      at: date.set({ hour: at === 0 ? 23 : at === 1 ? 8 : 9 + below(14) }),
      buyer: below(25) === 0 ? null : 1 + below(20 + Math.floor(days / 4)),
      stall: below(5) === 0 ? 1 : 1 + below(8),
      channel: below(3) === 0 ? 'web' : 'counter',
      amount: weight * 2 + below(30),
      weight: below(10) === 0 ? null : weight,
    });
  }
}
/** Two have one name. */
export const stalls = ['Ash', 'Birch', 'Cedar', 'Elm', 'Fir', 'Oak', 'Pine', 'Pine'];
/** A sale has none, one or two. */
const tags = sales.flatMap(({ id }) => Array.from({ length: id % 3 }, () => [id, 'gift']));

const at = (text) => `2026-03-${text}:00-05`;
const EVENTS = [
  // In order, with repeats.
  [1, 'view', '01 10:00', 'phone'],
  [1, 'view', '01 10:05', 'laptop'],
  [1, 'add_to_cart', '01 10:10', 'laptop'],
  [1, 'add_to_cart', '01 10:12', 'laptop'],
  [1, 'purchase', '01 10:20', 'laptop'],
  [1, 'purchase', '02 10:20', 'laptop'],
  // Bought before the cart.
  [2, 'view', '01 10:00', 'laptop'],
  [2, 'purchase', '01 11:00', 'laptop'],
  [2, 'add_to_cart', '01 12:00', 'laptop'],
  // Never viewed.
  [3, 'add_to_cart', '01 10:00', 'phone'],
  [3, 'purchase', '01 11:00', 'phone'],
  // A cart before the view and one after, and slow to buy.
  [4, 'add_to_cart', '01 09:00', 'phone'],
  [4, 'view', '01 10:00', 'phone'],
  [4, 'add_to_cart', '01 11:00', 'phone'],
  [4, 'purchase', '05 10:00', 'phone'],
  // Skipped the cart.
  [5, 'view', '03 10:00', 'phone'],
  [5, 'purchase', '03 11:00', 'phone'],
  [null, 'view', '03 10:00', 'phone'],
].map(([user, name, time, device]) => [user, name, at(time), device]);

const LEDGER = [
  ['Ant', 50],
  ['Bee', 20],
  ['Cat', 10],
  ['Dog', 10],
  ['Eel', 5],
  ['Fox', 5],
  ['Gnu', 0],
  ['Hen', -30],
  ['Ibis', null],
].map((row) => [...row, 0.1, row[0] === 'Ant' ? 'NaN' : row[0].length]);

/** Thirty months that fall by 2 each, from a summer to a winter: a plain line would rise. */
export const fuel = Array.from({ length: 30 }, (_, month) => ({
  month: DateTime.fromISO('2023-07-01').plus({ months: month }).toISODate(),
  litres: 500 - 2 * month + [0, 0, 50, 200, 600, 900, 300, 100, 50, 0, 0, 0][month % 12] + below(5),
}));

const literal = (cell) => (typeof cell === 'string' ? `'${cell}'` : String(cell));
const table = (name, columns, rows) =>
  `CREATE TABLE ${name} (${columns});
   INSERT INTO ${name} VALUES ${rows.map((row) => `(${row.map(literal).join()})`).join()};`;

const DATA = [
  table(
    'sales',
    'id int, sold_at timestamptz, buyer_id int, stall_id int, channel text, amount numeric(8,2), weight int',
    sales.map((s) => [s.id, s.at.toISO(), s.buyer, s.stall, s.channel, s.amount, s.weight]),
  ),
  table(
    'stalls',
    'id int, name text',
    stalls.map((name, place) => [place + 1, name]),
  ),
  table('boiler', 'filled date, litres int', fuel.map(Object.values)),
  table('tags', 'sale_id int, tag text', tags),
  table('events', 'user_id int, event_name text, happened timestamptz, device text', EVENTS),
  table('ledger', 'account text, gain int, fee float8, score float8', LEDGER),
  table(
    'rents',
    'due date, rent int',
    Array.from({ length: 8 }, (_, month) => [`2025-0${month + 1}-01`, 100 + 10 * month]),
  ),
].join('\n');

const MODEL = `cubes:
  - name: sales
    sql_table: sales
    joins:
      - { name: stalls, relationship: many_to_one, sql: '{CUBE}.stall_id = {stalls}.id' }
      - { name: tags, relationship: one_to_many, sql: '{CUBE}.id = {tags}.sale_id' }
    meta:
      funnels:
        - name: size
          steps:
            - { name: begun }
            - { name: weighed, segment: has_weight }
            - { name: sizeable, segment: over_forty }
    measures:
      - { name: revenue, type: sum, sql: amount }
      - { name: mean_price, type: avg, sql: amount }
      - { name: buyers, type: count_distinct, sql: buyer_id }
      - { name: basket, title: Average spend, type: number, sql: '{revenue} / {buyers}' }
    dimensions:
      - { name: id, type: number, sql: id, primary_key: true }
      - { name: sold_at, type: time, sql: sold_at }
      - { name: buyer_id, type: number, sql: buyer_id }
      - { name: channel, type: string, sql: channel }
      - { name: amount, type: number, sql: amount }
      - { name: weight, type: number, sql: weight }
    segments:
      - { name: has_weight, sql: weight IS NOT NULL, public: false }
      - { name: over_forty, sql: amount > 40, public: false }
  - name: stalls
    sql_table: stalls
    dimensions:
      - { name: id, type: number, sql: id, primary_key: true }
      - { name: name, type: string, sql: name }
  - name: tags
    sql_table: tags
    dimensions:
      - { name: tag, type: string, sql: tag }
  - name: events
    sql_table: events
    dimensions:
      - { name: user_id, type: number, sql: user_id }
      - { name: event_name, type: string, sql: event_name }
      - { name: happened, type: time, sql: happened }
      - { name: device, type: string, sql: device }
  - name: ledger
    sql_table: ledger
    measures:
      - name: profit
        type: sum
        sql: gain
    dimensions:
      - { name: account, type: string, sql: account }
${['gain', 'fee', 'score'].map((name) => `      - { name: ${name}, type: number, sql: ${name} }`).join('\n')}
  - name: boiler
    sql_table: boiler
    measures:
      - { name: fuel, type: sum, sql: litres }
    dimensions:
      - { name: filled, type: time, sql: filled }
  - name: rents
    sql_table: rents
    measures:
      - { name: income, type: sum, sql: rent }
    dimensions:
      - { name: due, type: time, sql: due }
`;

/** The market on one engine, in New York, with weeks that start on Sunday. */
export function useMarket(engine) {
  let folder, server, db, session;
  const open = (options = {}) =>
    openSession({ cwd: folder, db: [db], today: TODAY, model: 'none', ...options });
  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), 'askbook-market-'));
    mkdirSync(join(folder, 'model'));
    writeFileSync(join(folder, 'askbook.yaml'), `timeZone: ${ZONE}\nweekStart: sunday\n`);
    writeFileSync(join(folder, 'model/market.yaml'), MODEL);
    if (engine !== 'duckdb') {
      server = await startPostgres();
      await runSql((db = server.url), DATA);
      if (engine === 'trino') db = await trinoOver(db);
    } else {
      const instance = await DuckDBInstance.create((db = join(folder, 'market.duckdb')));
      const connection = await instance.connect();
      await connection.run(DATA);
      connection.closeSync();
      instance.closeSync();
    }
    session = open();
  }, 60_000);
  afterAll(async () => {
    await session?.close();
    await server?.stop();
    rmSync(folder, { recursive: true, force: true });
  });
  return {
    open,
    ask: (question) => session.run('ask', { question }),
    run: (name, input) => session.run(name, input),
  };
}
