import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { openSession } from '../../../kernel-lib/src/session/index.js';
import { databaseFolder, hasSharedData } from '../../support/benchmark-data.js';
import { datesOf, expectToAddUp, readingOf, segmentsOf } from '../../support/why.js';

function useProject(name, options = {}) {
  let session, cwd;
  const open = (today) => openSession({ cwd, today, model: 'none', ...options });
  beforeAll(() => {
    cwd = mkdtempSync(join(tmpdir(), 'askbook-why-'));
    if (name)
      cpSync(new URL(`../../../semantic/${name}`, import.meta.url), cwd, { recursive: true });
    session = open('2026-03-18');
  });
  afterAll(async () => {
    await session.close();
    rmSync(cwd, { recursive: true, force: true });
  });
  return (question, operation = 'ask') => session.run(operation, { question });
}

describe('the telemetry example', { timeout: 120_000 }, () => {
  const ask = useProject('vpn');
  const BLOCKED = 'Country = PK and Protocol = WireGuard';

  it.each([
    ['why is the failure rate up?', [BLOCKED, 'Server city = Frankfurt']],
    ['why is the success rate down in the last 7 days?', ['Server city = Frankfurt']],
    ['why did the timeout rate rise in the last 14 days?', [BLOCKED]],
    ['why did failures spike?', [BLOCKED, 'Server city = Frankfurt']],
    // The blocked connections were among the fastest, so their loss moves the mix.
    ['why did average connect time go up?', ['OS version = 15', BLOCKED]],
    ['why is p95 connect time higher in the last 7 days than in February?', ['OS version = 15']],
    ['why are connections with missing network type up in the last 7 days?', ['Platform = iOS']],
    [
      'why is the success rate lower in Pakistan than in India in the last 14 days?',
      ['Protocol = WireGuard'],
    ],
    ['why did the failure rate change in January?', []],
  ])('%s', async (question, segments) => {
    const answer = await ask(question);
    expect(segmentsOf(answer), answer.text).toEqual(segments);
    expectToAddUp(answer);
  });

  it('searches nothing personal, and nothing that only restates the metric', async () => {
    const searched = readingOf(await ask('failure rate last week', 'why')).Searched;
    expect(searched).toContain('Protocol');
    expect(searched).not.toMatch(/token|address|outcome|error code|stage|disconnect|app version/i);
  });

  it('tells the verb "drop" from the metrics that have it in their names', async () => {
    expect(readingOf(await ask('why did wifi connections drop?')).Metric).toBe(
      'Connection attempts',
    );
    expect(readingOf(await ask('why is the drop rate up?')).Metric).toBe('Drop rate');
  });
});

describe('the retail example', { timeout: 120_000 }, () => {
  const ask = useProject('retail');
  const SHORTAGE = 'Category = Electronics';

  it.each([
    ['why did revenue drop in the West?', SHORTAGE],
    ["what's driving the revenue drop?", `${SHORTAGE} and Region = West`],
    ['explain the fall in sales of electronics', 'Region = West'],
    ['why is revenue lower in the West than in the East last month?', SHORTAGE],
    ['why is revenue lower in the West than elsewhere last month?', SHORTAGE],
    ['why did average order value drop in the West?', SHORTAGE],
    ['revenue in the West is down. Why?', SHORTAGE],
  ])('%s', async (question, segment) => {
    const answer = await ask(question);
    expect(segmentsOf(answer)[0], answer.text).toBe(segment);
    expect(answer.text.split('\n')[1]).toContain(`comes from ${answer.rows[0][0]} (`);
    expectToAddUp(answer);
  });

  it.each(['net revenue', 'gross margin', 'revenue per customer', 'active customers'])(
    'starts and ends at the %s that a plain question gives',
    async (metric) => {
      const { figures } = await ask(
        `why did online ${metric} change in the West between January and February`,
      );
      const plain = async (month) =>
        Number((await ask(`online ${metric} in the West in ${month}`)).rows[0][0]);
      expect(figures.before).toBeCloseTo(await plain('January'), 9);
      expect(figures.after).toBeCloseTo(await plain('February'), 9);
    },
  );

  it.each([
    ['this month', '2026-02-01 2026-02-17 2026-03-01 2026-03-17'],
    ['this week', '2026-03-09 2026-03-10 2026-03-16 2026-03-17'],
    ['yesterday', '2026-03-10 2026-03-10 2026-03-17 2026-03-17'],
    ['today', '2026-03-10 2026-03-10 2026-03-17 2026-03-17'],
    ['between March and April', '2025-03-01 2025-03-31 2025-04-01 2025-04-30'],
    ['between May and June', '2025-05-01 2025-05-31 2025-06-01 2025-06-30'],
    ['in June compared with May', '2025-05-01 2025-05-31 2025-06-01 2025-06-30'],
    ['in Q4 2025 vs Q2 2025', '2025-04-01 2025-06-30 2025-10-01 2025-12-31'],
    ['compared with last year', '2025-01-01 2025-03-17 2026-01-01 2026-03-17'],
    ['last month compared with last year', '2025-02-01 2025-02-28 2026-02-01 2026-02-28'],
    ['in February from a year ago', '2025-02-01 2025-02-28 2026-02-01 2026-02-28'],
    ['compared with December', '2025-12-01 2025-12-31 2026-02-01 2026-02-28'],
    ['week over week', '2026-03-02 2026-03-08 2026-03-09 2026-03-15'],
  ])('compares the right days for "%s"', async (words, dates) => {
    const answer = await ask(`why did orders change ${words}`);
    expect(answer.status, answer.text).toBe('answered');
    expect(datesOf(answer)).toBe(dates);
  });

  it('says when the premise is false', async () => {
    const { text, figures } = await ask('why did revenue rise in the West last month?');
    expect(text).toMatch(/^Revenue did not rise: it fell/);
    expect(figures.premiseHolds).toBe(false);
  });

  it.each([
    ['why did revenue not drop in the East?', { Filter: 'Region is East' }],
    ['why are we seeing fewer online orders?', { Filter: 'Channel is online' }],
    ['why did orders with quantity over 2 drop?', { Filter: expect.stringContaining('over 2') }],
    [
      'why is online revenue lower than pickup revenue in the West?',
      { Filter: 'Region is West', Comparing: 'Channel: online with pickup' },
    ],
  ])('keeps every filter of "%s"', async (question, reading) => {
    expect(readingOf(await ask(question))).toMatchObject(reading);
  });

  it('takes a bare "why?" to be about the answer before', async () => {
    await ask('online revenue in the West last month');
    const answer = await ask('why?');
    expect(readingOf(answer).Filter).toMatch(/online.*West|West.*online/);
    expect(segmentsOf(answer)[0]).toBe(SHORTAGE);
  });

  it.each([
    ['why did revenue drop on Mars?', 'clarify', /“Mars”/],
    ['why did revenue drop excluding March in the West?', 'clarify', /not clear/],
    ['why did revenue and net revenue drop?', 'clarify', /One metric/],
    ['why did revenue drop in 2025 compared with March 2025?', 'clarify', /overlap/],
    ['why did revenue drop in 2019?', 'unavailable', /whole days from 2024-01-01/],
    ['why did revenue by email drop?', 'refused', /personal/],
    ['why did orders drop by category?', 'unavailable', /would not add up/],
  ])('does not guess at "%s"', async (question, status, text) => {
    expect(await ask(question)).toMatchObject({
      status,
      text: expect.stringMatching(text),
      rows: [],
    });
  });
});

describe.skipIf(!hasSharedData)('bare data that ended long ago', { timeout: 120_000 }, () => {
  const flights = useProject(undefined, { db: [databaseFolder('datasets', 'nycflights13')] });
  const chinook = useProject(undefined, { db: [databaseFolder('datasets', 'chinook')] });

  it('puts a short month down to the calendar', async () => {
    const { text, figures } = await flights('why did the number of flights drop in February?');
    expect(figures).toMatchObject({ before: 27_004, after: 24_951, drivers: 0 });
    expect(text.split('\n')[1]).toMatch(/^The calendar accounts for it, with 28 days against 31/);
  });

  it('takes the last whole month of the data', async () => {
    const answer = await chinook('why did invoice total change?');
    expect(datesOf(answer)).toBe('2025-10-01 2025-10-31 2025-11-01 2025-11-30');
    expect(answer.figures.verdict).toBe('noise');
  });
});
