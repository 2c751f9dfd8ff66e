import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { openSession } from '../../../kernel-lib/src/session/index.js';
import { hasPostgres, runSql, startPostgres } from '../../support/postgres.js';
import { scratchFolder } from '../../support/scratch-folder.js';
import { datesOf, expectToAddUp, readingOf, segmentsOf } from '../../support/why.js';

const noise = (...seeds) => {
  const wave =
    Math.sin(seeds.reduce((total, seed, at) => total + seed * (12.9898 + 65.3 * at), 1)) *
    43758.5453;
  return wave - Math.floor(wave);
};
const SHOPS = ['North', 'South', 'East', "O'Hare"];
const KINDS = ['tea', 'jam', 'oil'];

/** Sixty sales a day in March to May. `edit` changes one, or drops it by returning nothing. */
function sales(edit) {
  return Array.from({ length: 92 * 60 }, (_, at) => {
    const day = Math.floor(noise(at, 9) * 92);
    const sale = {
      sold_on: new Date(Date.UTC(2026, 2, 1 + day)).toISOString().slice(0, 10),
      shop: SHOPS[Math.floor(noise(at, 1) * 4)],
      kind: KINDS[Math.floor(noise(at, 2) * 3)],
      receipt: `r-${at}`,
      buyer: `b${Math.floor(noise(at, 4) * 900)}`,
      amount: Math.round(500 + noise(at, 3) * 1000) / 100,
    };
    return edit(sale, day >= 61, at) ?? [];
  }).flat();
}

function open(rows, options = {}) {
  const lines = [Object.keys(rows[0]), ...rows.map(Object.values)].map((cells) => cells.join());
  const cwd = scratchFolder({ 'sales.csv': lines.join('\n') });
  return { cwd, ...connect({ cwd, ...options }) };
}

function connect(options) {
  const session = openSession({
    db: ['sales.csv'],
    today: '2026-06-10',
    model: 'none',
    notebookFolder: options.cwd,
    ...options,
  });
  onTestFinished(() => session.close());
  return { session, why: (question) => session.run('why', { question }) };
}

describe('awkward data', { timeout: 120_000 }, () => {
  it('does not call a fall of nearly everything one of 100%', async () => {
    const rows = sales((sale, late) => (late ? { ...sale, amount: 0.03 } : sale));
    expect((await open(rows).why('why did amount drop in May')).text).toContain('(over 99%)');
  });

  it('does not name a value that every row has come to have', async () => {
    const rows = sales((sale, late, at) => ({
      ...sale,
      pack: late ? 'each' : ['each', 'ea', 'pair'][at % 3],
      amount: late && sale.shop === 'North' ? sale.amount * 3 : sale.amount,
    }));
    const segments = segmentsOf(await open(rows).why('why did amount rise in May'));
    expect(segments.join()).toContain('Shop = North');
    expect(segments).not.toContain('Pack = each');
  });

  it("searches the dimensions that the guard admits, beside a scope's and a refused one", async () => {
    const { cwd } = open(sales((sale, late) => (late && sale.kind === 'jam' ? undefined : sale)));
    writeFileSync(join(cwd, 'askbook.yaml'), 'scope: [{ column: shop, equals: [North, South] }]');
    mkdirSync(join(cwd, 'model'));
    writeFileSync(
      join(cwd, 'model/sales.yaml'),
      `cubes:
  - name: sales
    sql_table: sales
    measures: [{ name: takings, type: sum, sql: amount }]
    dimensions:
      - { name: sold_on, type: time, sql: sold_on }
      - { name: shop, type: string, sql: shop }
      - { name: setting, type: string, sql: "kind || current_setting('threads')" }
      - { name: kind, type: string, sql: kind }`,
    );
    const answer = await connect({ cwd }).why('why did takings drop in May');
    expect([segmentsOf(answer), readingOf(answer).Searched]).toEqual([['Kind = jam'], 'Kind']);
  });

  it.each([
    [
      'a vanished segment',
      (sale, late) => (late && sale.shop === "O'Hare" ? undefined : sale),
      "Shop = O'Hare",
      /is gone/,
    ],
    [
      'a new segment',
      (sale, late) => (!late && sale.kind === 'oil' ? undefined : sale),
      'Kind = oil',
      /is new/,
    ],
    [
      'nulls',
      (sale, late) =>
        sale.kind === 'jam' ? { ...sale, kind: '', amount: sale.amount * (late ? 3 : 1) } : sale,
      'Kind = (missing)',
      /went/,
    ],
    [
      'negative values',
      (sale, late) =>
        sale.shop === 'East' ? { ...sale, amount: sale.amount * (late ? -4 : -1) } : sale,
      'Shop = East',
      /from -/,
    ],
    [
      'one of many values',
      (sale, late) => (sale.buyer < 'b12' && late ? { ...sale, buyer: 'b1', amount: 90 } : sale),
      'Buyer = b1',
      /went/,
    ],
  ])('finds %s', async (_, edit, segment, words) => {
    const answer = await open(sales(edit)).why('total amount changed in May');
    expect(segmentsOf(answer), answer.text).toEqual([segment]);
    expect(answer.text).toMatch(words);
    expect(readingOf(answer).Searched).not.toContain('Receipt');
    expectToAddUp(answer);
  });

  it('calls a rise of every price broad, and no change noise', async () => {
    const { why } = open(
      sales((sale, late) => ({ ...sale, amount: sale.amount * (late ? 1.4 : 1) })),
    );
    expect((await why('total amount rose in May')).figures.verdict).toBe('broad');
    expect((await why('average amount rose in May')).figures.verdict).toBe('broad');
    expect((await why('average amount changed in April')).figures.verdict).toBe('noise');
  });

  it('calls it broad when every profit and loss falls by the same amount', async () => {
    const { why } = open(
      sales((sale, late) => ({ ...sale, amount: (sale.amount - (late ? 12 : 9)).toFixed(2) })),
    );
    expect((await why('total amount fell in May')).figures.verdict).toBe('broad');
  });

  it('puts an average down to the mix when no price moved', async () => {
    const dear = (sale, late, at) =>
      sale.kind !== 'oil'
        ? sale
        : late && noise(at, 7) < 0.7
          ? undefined
          : { ...sale, amount: sale.amount * 3 };
    const { rows } = await open(sales(dear)).why('average amount fell in May');
    const [[label, , , effect, , rate, mix]] = rows;
    expect(label).toBe('Kind = oil');
    expect(Math.abs(rate)).toBeLessThan(Math.abs(mix) / 10);
    expect(effect).toBeLessThan(0);
  });

  it('gives true distinct counts, and says that they do not add up', async () => {
    const rows = sales((sale, late) => (late && sale.kind === 'tea' ? undefined : sale));
    const answer = await open(rows).why('number of distinct buyers fell in May');
    const buyers = (test) => new Set(rows.filter(test).map(({ buyer }) => buyer)).size;
    expect(answer.figures.after).toBe(buyers(({ sold_on }) => sold_on >= '2026-05'));
    expect(answer.rows[0].slice(0, 3)).toEqual([
      'Kind = tea',
      buyers(({ sold_on, kind }) => sold_on.startsWith('2026-04') && kind === 'tea'),
      0,
    ]);
    expect(answer.text).toContain('Distinct counts do not add up');
    expectToAddUp(answer);
  });

  it('shares no maximum among segments', async () => {
    const { figures, rows } = await open(
      sales((sale, late) => ({ ...sale, amount: sale.amount * (late ? 2 : 1) })),
    ).why('max amount rose in May');
    expect([figures.verdict, rows.length]).toEqual(['unexplained', 1]);
  });

  it('finds a small move in a table of monthly totals', async () => {
    const rows = Array.from({ length: 24 }, (_, month) =>
      SHOPS.flatMap((shop, a) =>
        KINDS.map((kind, b) => ({
          month: new Date(Date.UTC(2022, month)).toISOString().slice(0, 10),
          ...{ shop, kind },
          amount: Math.round(
            1000 *
              (1 + a) *
              (0.99 + 0.02 * noise(month, a, b)) *
              (month === 23 && shop === 'South' ? 0.85 : 1),
          ),
        })),
      ),
    ).flat();
    const { why } = open(rows);
    const answer = await why('total amount fell');
    expect(datesOf(answer)).toBe('2023-11-01 2023-11-30 2023-12-01 2023-12-31');
    expect(segmentsOf(answer)).toEqual(['Shop = South']);
    expect(answer.text).not.toContain('length');
    expect((await why('total amount fell in October')).figures.drivers).toBe(0);
  });

  it('keeps a filter whose value could be an adverb', async () => {
    const { why } = open(sales((sale) => ({ ...sale, kind: sale.kind.replace('oil', 'Sharp') })));
    expect(readingOf(await why('did total amount for Sharp drop')).Filter).toBe('Kind is Sharp');
  });

  it('reads a one-word metric before "drop in May", and roundabout wordings', async () => {
    const { session } = open(
      sales((sale, late, at) => (late && sale.shop === 'East' && at % 4 ? undefined : sale)),
    );
    for (const question of [
      'why did amount drop in May?',
      'which shop caused the drop in amount in May?',
      'where did the drop in amount come from?',
      'what changed in amount last month?',
      'break down the change in amount between April and May',
    ]) {
      const { figures, text } = await session.run('ask', { question });
      expect(figures, text).toMatchObject({ topSegment: 'Shop = East', from: '2026-05-01' });
    }
  });

  it('searches keys and numbered codes, and neither people nor quantities', async () => {
    const { why } = open(
      sales((sale, late, at) => {
        const [store_id, app_version, user_id, quantity] = [6, 3, 40, 4].map(
          (size, salt) => 1 + Math.floor(noise(at, 20 + salt) * size),
        );
        return late && store_id === 2 && at % 5
          ? undefined
          : { ...sale, store_id, app_version, user_id, quantity };
      }),
    );
    const answer = await why('amount fell in May');
    expect(segmentsOf(answer)).toEqual(['Store id = 2']);
    expect(readingOf(answer).Searched).toMatch(/Store id, App version$/);
    expect(readingOf(await why('amount fell in May by store')).Searched).toBe('Store id');
    expect((await why('users fell in May')).figures).toMatchObject({ before: 40, after: 40 });
  });

  it('names no rows that only changed their label', async () => {
    const { why } = open(
      sales((sale, late, at) => {
        const failed = noise(at, 30) < (late ? 0.4 : 0.05);
        const kind = late && sale.kind === 'tea' ? 'teas' : sale.kind;
        const status = sale.sold_on > '2026-05-24' ? 'pending' : 'sent';
        return { ...sale, kind, status, failed, error_code: failed ? 'E1' : '' };
      }),
    );
    for (const metric of ['amount', 'number of distinct buyers']) {
      const { figures, text } = await why(`${metric} changed in May`);
      expect(figures.drivers, text).toBe(0);
      expect(text).toContain('What Kind = tea lost, Kind = teas gained.');
    }
  });

  it('does not take a side without rows for a zero', async () => {
    const { why } = open(sales((sale, late) => (late && sale.shop !== 'East' ? undefined : sale)));
    const answer = await why('amount is higher in the East than elsewhere in May');
    expect(answer).toMatchObject({ code: 'not-in-data', rows: [] });
  });

  it('moves a pinned period with the day', async () => {
    const { cwd, why, session } = open(
      sales((sale) => sale),
      { today: '2026-05-10' },
    );
    const question = 'total amount fell in the North last month';
    expect((await why(question)).figures.from).toBe('2026-04-01');
    await session.close();
    expect(readFileSync(join(cwd, 'askbook.pins.yaml'), 'utf8')).toContain('kind: why');
    const later = await connect({ cwd }).why(question);
    expect(datesOf(later)).toBe('2026-04-01 2026-04-30 2026-05-01 2026-05-31');
    expect(readingOf(later).Filter).toBe('Shop is North');
  });

  it.skipIf(!hasPostgres)('answers alike on PostgreSQL', async () => {
    const rows = sales((sale, late) => ({
      ...sale,
      amount: sale.amount * (late && sale.shop === "O'Hare" && sale.kind === 'tea' ? 4 : 1),
    }));
    const server = await startPostgres();
    onTestFinished(() => server.stop());
    await runSql(
      server.url,
      `CREATE TABLE sales (sold_on date, shop text, kind varchar(9), receipt text, buyer text, amount numeric(10, 2));
       INSERT INTO sales SELECT * FROM json_populate_recordset(NULL::sales, $$${JSON.stringify(rows)}$$)`,
    );
    const duck = open(rows);
    const postgres = connect({ cwd: scratchFolder(), db: [server.url] });
    const metrics = [
      'total amount',
      'average amount',
      'median amount',
      'number of distinct buyers',
    ];
    for (const question of [
      ...metrics.map((metric) => `${metric} rose in May`),
      'total amount is higher for tea than for jam in May',
    ]) {
      const [ours, theirs] = [await duck.why(question), await postgres.why(question)];
      expect(theirs.status, theirs.text).toBe('answered');
      expect(theirs.text).toBe(ours.text);
      expectToAddUp(theirs);
    }
  });
});
