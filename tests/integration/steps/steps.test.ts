import { describe, expect, it } from 'vitest';
import { fenced } from '../../support/bookshop.js';
import { DATA, depot, planned, useSharedDepot } from './depot.js';

const { sharedDepot, depotWith } = useSharedDepot();

const CHAINED = 'which region had the most revenue last month, and how many orders did it have?';
const ALONGSIDE = 'the top region by revenue last month along with its top item';
const STEPS = ['the top region by revenue last month', 'its top item'];

it('tells namesakes apart in a finding', async () => {
  const { ask } = sharedDepot().open();
  expect(
    (await ask('which buyer had the most revenue, and how many orders did they have?')).rows,
  ).toEqual([[1]]);
});

it('has the weakest trust of its steps', async () => {
  const steps = ['what is revenue', 'show the count up of shelves'];
  const { ask } = await depotWith(({ text, format }) =>
    text.includes('Split the')
      ? planned(...steps)
      : format
        ? '{}'
        : fenced('SELECT count(*) FROM shelves'),
  );
  const answer = await ask(steps.join(', and '));
  expect([answer.trust, ...answer.steps.map(({ trust }) => trust)]).toEqual([
    'generated',
    'compiled',
    'generated',
  ]);
});

it('takes no step about a finding that is not there', async () => {
  const answer = await sharedDepot()
    .open()
    .ask('which region had the most revenue in 2019, and how many orders did it have?');
  expect(answer.steps[1]).toMatchObject({
    sql: null,
    text: expect.stringContaining('about what step 1 found'),
  });
});

describe("a model's plan", () => {
  it.each([
    ['drops a period', ['the top region by revenue', 'its top item']],
    ['moves a period', ['the top region by revenue', 'its top item last month']],
    ['invents a limit', [STEPS[0], 'its top 3 items']],
    ['invents a step', [...STEPS, 'revenue by region']],
    ['loses a pointer', [STEPS[0], 'the top item']],
    ['has too many steps', [...STEPS, ...STEPS, ...STEPS]],
  ])('is not followed if it %s', async (_, steps) => {
    const { ask, model } = await depotWith([planned(...steps)]);
    expect((await ask(ALONGSIDE)).steps).toBeUndefined();
    expect(model.requests[0].text).toContain('Split the question');
  });

  it('is pinned with its steps, and replays with no model on what the data says then', async () => {
    const { ask, project } = await depotWith([planned(...STEPS)], depot());
    expect((await ask(ALONGSIDE)).rows).toEqual([['Zqlamp', 100]]);
    const pins = project.read();
    expect(pins).not.toMatch(/zq/i);

    project.write(
      'data.sql',
      `${DATA}INSERT INTO orders VALUES (6, '2026-02-07', 'Zqeast', 3, 2, 900);`,
    );
    const again = await project.open().ask(ALONGSIDE);
    expect(again).toMatchObject({ rows: [['Zqdesk', 935]], model: null });
    expect(again.notices).toEqual(['Replayed from its pin of 2026-03-15.']);
    expect(project.read()).toBe(pins);
  });
});

describe('pins', () => {
  it('move each step’s period, or keep it with --as-pinned', async () => {
    const project = sharedDepot();
    expect((await project.open().ask(CHAINED)).rows).toEqual([[2]]);
    const { ask } = project.open({ today: '2026-04-10' });
    expect((await ask(CHAINED)).rows).toEqual([[1]]);
    expect((await ask(CHAINED, { asPinned: true })).rows).toEqual([[2]]);
  });

  it('hold no personal value from the question', async () => {
    const project = sharedDepot();
    const question = 'what was revenue for Zqbob Zqray last month, and how many orders were there?';
    expect((await project.open().ask(question)).rows).toEqual([[1]]);
    expect(project.read()).not.toMatch(/zq/i);
    const again = await project.open().ask(question);
    expect([again.rows, again.routineNotices]).toEqual([
      [[1]],
      ['Replayed from its pin of 2026-03-15.'],
    ]);
  });

  it('come with an answer in the sidebar, whose cells are the questions as typed', async () => {
    const project = sharedDepot();
    const { ask, session } = project.open();
    await ask(CHAINED, { deferPin: true });
    const { replay, rows } = await ask('and revenue instead', { deferPin: true });
    expect([replay.thread, rows]).toEqual([[CHAINED, 'and revenue instead'], [[120]]]);
    await session.run('pin', { pins: replay.pins });
    expect(replay.pins).toHaveLength(4);
    expect(project.read()).not.toMatch(/zq/i);
    const rerun = project.open();
    await rerun.ask(CHAINED);
    expect(await rerun.ask('and revenue instead')).toMatchObject({
      rows,
      notices: [expect.stringContaining('Replayed')],
    });
  });
});

it('%verify does not take one step for the whole answer', async () => {
  const { ask, session } = sharedDepot().open();
  await ask(CHAINED);
  expect((await session.run('verify', { question: 'orders of the best region' })).code).toBe(
    'usage',
  );
});

it.each(['', 'what was revenue, and '])(
  "saves the sidebar's pins where a filter holds a number: %s",
  async (opening) => {
    const project = sharedDepot();
    const { ask, session } = project.open();
    const question = `${opening}which regions had revenue over 100?`;
    const { replay, rows } = await ask(question, { deferPin: true });
    const saved = await session.run('pin', { pins: JSON.parse(JSON.stringify(replay.pins)) });
    expect(saved.status, saved.text).toBe('answered');
    const again = await project.open().ask(question);
    expect(again.rows).toEqual(rows);
    expect([...again.notices, ...again.routineNotices].join()).toContain('Replayed');
  },
);
