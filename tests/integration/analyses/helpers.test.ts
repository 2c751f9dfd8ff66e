import { afterAll, beforeAll, expect, test } from 'vitest';
import { startTestKernel } from '../../support/kernel.js';
import { daysFrom } from '../forecast/sales.js';

// One kernel, since its first TypeScript cell takes seconds. Each test connects for itself.
let kernel;
beforeAll(async () => {
  const rows = daysFrom('2024-01-01', '2024-12-31').map((day) => `${day},West,10`);
  const files = { 'orders.csv': ['day,region,amount', ...rows].join('\n') };
  kernel = await startTestKernel({ files, env: { ASKBOOK_MODEL: 'none' } });
});
afterAll(() => kernel.stop());

test('why() and forecast() give their rows and figures in a kernel', async () => {
  await kernel.run('%connect orders.csv');
  const cell = await kernel.run(`const moved = await why('amount rose in May 2024');
    const ahead = await forecast('amount', { grain: 'day', periods: 2 });
    console.log(JSON.stringify([moved.rows[0].contribution, ahead.rows.map((row) => Math.round(row.forecast))]))`);
  expect(cell.stdout.trim(), cell.stderr).toBe('[10,[10,10]]');
});

test('a notebook can make a project from what is connected, and validate it', async () => {
  const shown = async (code) => JSON.stringify(await kernel.run(code));
  await kernel.run('%connect orders.csv');
  expect(await shown('%init shop')).toContain('Made a project in shop');
  await kernel.run('%connect shop');
  expect(await shown('%validate')).toContain('No failure');
  expect(await shown('(await validate()).text + typeof importDefinitions')).toContain(
    'can run.function',
  );
});
