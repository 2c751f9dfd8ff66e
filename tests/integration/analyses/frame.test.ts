import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { useSharedData } from '../../support/shared-data.js';
import { datesOf, readingOf } from '../../support/why.js';
import { daysFrom } from '../forecast/sales.js';

const BUYERS = ['ana@example.com', 'bo@example.com'];

/** Each day, each buyer spends the month's number in the West, and twice that in the East. */
const shop = useSharedData(({ data }) => {
  const rows = daysFrom('2025-01-01', '2026-06-30').flatMap((day) =>
    BUYERS.flatMap((email) =>
      ['West', 'East'].map((region, at) => [day, region, email, day.slice(5, 7) * (at + 1)].join()),
    ),
  );
  const { cwd, open } = data({ 'orders.csv': ['day,region,email,amount', ...rows].join('\n') }, [
    'orders.csv',
  ]);
  return {
    open: (today) => open({ today, notebookFolder: cwd, model: 'none' }),
    pins: () => readFileSync(join(cwd, 'askbook.pins.yaml'), 'utf8'),
  };
});

/** One run of a notebook: the answer to each question in turn. */
async function rerun(notebook, today, questions, input = {}) {
  const session = notebook.open(today);
  const answers = [];
  for (const question of questions) answers.push(await session.run('ask', { question, ...input }));
  await session.close();
  for (const { status, text } of answers) expect(status, text).toBe('answered');
  return answers;
}

const totals = ({ figures }) => [figures.before, figures.after];
/** What both buyers spend in the West in a month of 2026. */
const west = (month) => 2 * month * new Date(Date.UTC(2026, month, 0)).getUTCDate();
const east = (month) => 2 * west(month);

describe('a pinned analysis', { timeout: 120_000 }, () => {
  it('moves its default and relative periods with the day, unless it runs as pinned', async () => {
    const notebook = shop();
    const questions = [
      'why did amount change?',
      'why did amount rise last month compared with last year?',
      'why is amount higher in the East than in the West last month?',
      'forecast monthly amount for the next 2 months',
    ];
    const first = await rerun(notebook, '2026-04-10', questions);
    const pins = notebook.pins();
    const later = await rerun(notebook, '2026-06-10', questions);
    expect(later.slice(0, 2).map(datesOf)).toEqual([
      '2026-04-01 2026-04-30 2026-05-01 2026-05-31',
      '2025-05-01 2025-05-31 2026-05-01 2026-05-31',
    ]);
    expect(totals(later[2])).toEqual([west(5), east(5)]);
    expect([first, later].map((run) => run[3].rows[0][0])).toEqual(['2026-04-01', '2026-06-01']);
    const same = await rerun(notebook, '2026-06-10', questions, { asPinned: true });
    expect(same.map(({ rows }) => rows)).toEqual(first.map(({ rows }) => rows));
    expect(notebook.pins()).toBe(pins);
  });

  it('replays a chain of follow-ups on a later day, and can be followed up again', async () => {
    const notebook = shop();
    const chain = [
      'total amount in the West last month',
      'why?',
      'and in the East?',
      'and the month before?',
    ];
    const first = await rerun(notebook, '2026-05-10', chain);
    expect(first.slice(1).map(totals)).toEqual([
      [west(3), west(4)],
      [east(3), east(4)],
      [east(2), east(3)],
    ]);
    const later = await rerun(notebook, '2026-06-10', [...chain, 'and in the West?']);
    expect(later.slice(1).map(totals)).toEqual([
      [west(4), west(5)],
      [east(4), east(5)],
      [east(3), east(4)],
      [west(3), west(4)],
    ]);
  });

  it('steps back from a period that the question left open', async () => {
    const notebook = shop();
    const chain = ['why did amount rise in the West?', 'and the month before?', 'and in the East?'];
    for (const month of [4, 5]) {
      const answers = await rerun(notebook, `2026-0${month + 1}-10`, chain);
      expect(answers.map(totals)).toEqual([
        [west(month - 1), west(month)],
        [west(month - 2), west(month - 1)],
        [east(month - 2), east(month - 1)],
      ]);
    }
  });

  it('follows up a replayed forecast', async () => {
    const notebook = shop();
    const chain = ['forecast weekly amount in the West for the next 4 weeks', 'and in the East?'];
    await rerun(notebook, '2026-05-12', chain);
    const last = (await rerun(notebook, '2026-06-09', [...chain, 'and for the next 2 weeks?'])).at(
      -1,
    );
    expect(last.rows.map(([week]) => week)).toEqual(['2026-06-08', '2026-06-15']);
    expect(readingOf(last).Filter).toBe('Region is East');
  });

  it('keeps personal values out of the file', async () => {
    const notebook = shop();
    const questions = [
      `why did amount rise for ${BUYERS[0]} last month?`,
      `and for ${BUYERS[1]}?`,
      `forecast monthly amount for ${BUYERS[0]}`,
    ];
    const first = await rerun(notebook, '2026-06-10', questions);
    expect(notebook.pins()).toMatch(/kind: why[^]*kind: forecast|kind: forecast[^]*kind: why/);
    expect(notebook.pins()).not.toContain('example.com');
    expect(totals(first[1])).toEqual([4, 5].map((month) => 1.5 * west(month)));
    const again = await rerun(notebook, '2026-06-10', questions);
    expect(again.map(({ rows }) => rows)).toEqual(first.map(({ rows }) => rows));
  });
});

it.each(['why did amount rise?', 'forecast amount by region'])(
  'stops “%s” between its queries, pins nothing, and answers the next time',
  { timeout: 120_000 },
  async (question) => {
    const notebook = shop();
    const session = notebook.open('2026-06-10');
    onTestFinished(() => session.close());
    const stop = new AbortController();
    const onEvent = (event) =>
      JSON.stringify(event).includes('Reading the history') && stop.abort();
    const stopped = await session.run('ask', { question }, { signal: stop.signal, onEvent });
    expect(stopped).toMatchObject({ status: 'cancelled', rows: [] });
    expect(notebook.pins).toThrow(/ENOENT/);
    expect((await session.run('ask', { question })).status).toBe('answered');
  },
);
