import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { readingOf } from '../../support/why.js';
import { useSharedData } from '../../support/shared-data.js';
import { sessionWith } from '../ingest/loading.js';

const invoices = Array.from({ length: 730 }, (_, at) => {
  const day = new Date(Date.UTC(2022, 0, 1 + at)).toISOString().slice(0, 10);
  return `${at},${day},${['DH', 'UP', 'FX'][at % 3]},${at % 2 ? 'web' : 'phone'},${20 + (at % 7)}`;
});
const FILES = {
  'data/invoices.csv': `invoice_id,invoice_date,carrier,order_channel_code,total\n${invoices.join('\n')}`,
  'data/carriers.csv': 'carrier,name\nDH,Dash\nUP,Upward\nFX,Fox\n',
};

const TODAY = '2026-06-10';
const open = useSharedData(({ data }) => {
  const session = data(FILES, ['data']).open({ today: TODAY, model: 'none' });
  onTestFinished(() => session.close());
  return { ask: (question) => session.run('ask', { question }) };
});

test('why reads revenue as a question does, and searches a joined key once', async () => {
  const { ask } = open();
  const answer = await ask('why did revenue drop in June 2023?');
  expect(answer.figures.after).toBe((await ask('revenue in June 2023')).rows[0][0]);
  expect(readingOf(answer).Searched).toBe('Carrier, Order channel code, Carriers name');
});

test('a period after the data says how to count from its end', async () => {
  const { ask } = open();
  for (const question of ['revenue last month', 'why did revenue drop last month?'])
    expect((await ask(question)).text).toContain('--today 2023-12-31');
});

test('with no model, the first choice is in the terms of the question', async () => {
  const { ask } = open();
  const { choices } = await ask('total amount by marketing channel, roughly speaking');
  expect(choices[0]).toBe('Show total amount by order channel code');
  expect((await ask(choices[0])).rows).toHaveLength(2);
});

test('a forecast of a defined metric along a guessed date is labelled as inferred', async () => {
  const { session, cwd } = sessionWith(FILES, { db: ['data'], today: TODAY });
  await session.run('init', { folder: 'shop' });
  const file = join(cwd, 'shop', 'model', 'invoices.yaml');
  const takings = '      - { name: takings, type: sum, sql: total }\n';
  writeFileSync(file, readFileSync(file, 'utf8') + takings);
  await session.run('connect', { sources: ['shop'] });
  const answer = await session.run('forecast', { question: 'monthly takings' });
  expect(answer.inferred).toEqual(['Invoice date']);
});

test('a forecast averages a price over each period, unless its total is asked for', async () => {
  const days = invoices.map((line) => line.split(',')[1]);
  const files = { 'fuel.csv': `day,diesel_price\n${days.map((day) => `${day},2`).join('\n')}` };
  const { session } = sessionWith(files, { db: ['fuel.csv'], today: '2024-01-01' });
  const january = async (question) => (await session.run('forecast', { question })).rows[0][1];
  expect(await january('monthly diesel price')).toBeCloseTo(2, 1);
  expect(await january('monthly fuel')).toBeCloseTo(2, 1);
  expect(await january('monthly total diesel price')).toBeCloseTo(62, 0);
});
