import { expect, test } from 'vitest';
import { useSharedData } from '../../support/shared-data.js';
import { daysFrom, open, openOn, points, project } from './sales.js';

const steady = useSharedData(({ data }) => data(project()));

test('plain wording names the periods that a person means', async () => {
  const { ask } = openOn(steady());
  const cases = {
    'forecast weekly revenue for the next 8 weeks': [8, '2026-03-16 210'],
    'Can you predict revenue over the coming three months?': [3, '2026-04-01 900'],
    'project orders by region for the next 6 months': [12, 'East 2026-04-01 30'],
    'what will revenue be next month?': [1, '2026-04-01 900'],
    'what will revenue in the West be tomorrow': [1, '2026-03-19 10'],
    'how many orders will we have next week?': [1, '2026-03-23 14'],
    'how much revenue do we expect in May': [1, '2026-05-01 930'],
    'What will be the revenue next quarter?': [3, '2026-04-01 900'],
    'expected revenue for the next few weeks': [3, '2026-03-16 210'],
    'project revenue for May': [1, '2026-05-01 930'],
    'forecast revenue for Q3': [3, '2026-07-01 930'],
    'forecast revenue for February': [1, '2027-02-01 840'],
    'forecast revenue for Q1 next year': [3, '2027-01-01 930'],
    'forecast revenue until June': [4, '2026-03-01 930'],
    'forecast revenue for 2027': [12, '2027-01-01 930'],
    'forecast revenue in the West for the rest of the year': [10, '2026-03-01 310'],
    'give me a 3-month forecast of revenue': [3, '2026-04-01 900'],
    'revenue forecast for the East, 5 days ahead': [5, '2026-03-18 20'],
    'forecast revenue per week for the next 3 months': [13, '2026-03-16 210'],
    'what will revenue be in 2 months': [1, '2026-05-01 930'],
    'forecast revenue based on the last 12 months': [6, '2026-03-01 930'],
  };
  for (const [question, expected] of Object.entries(cases)) {
    const answer = await ask(question);
    expect([question, answer.rows.length, points(answer)[0]]).toEqual([question, ...expected]);
  }
});

test('options are words, and the answer has bounds, a chart, figures and its queries', async () => {
  const answer = await openOn(steady()).forecast('revenue', {
    periods: 2,
    grain: 'week',
    by: 'region',
  });
  expect(answer.rows.slice(1, 3)).toEqual([
    ['East', '2026-03-23', 140, 140, 140],
    ['West', '2026-03-16', 70, 70, 70],
  ]);
  expect(answer.columns.slice(2).map(({ name }) => name)).toEqual(['forecast', 'lower', 'upper']);
  expect(answer).toMatchObject({ trust: 'compiled', model: null, steps: { length: 2 } });
  expect(answer.figures).toMatchObject({ mape: 0, baselineMape: 0, baseline: 'seasonal naive' });
  expect(answer.chart.panels[0].series[1].band).toEqual({ lower: [140, 140], upper: [140, 140] });
});

test('a named period that has begun is totalled with what it has so far', async () => {
  expect((await openOn(steady()).ask('forecast revenue for 2026')).text).toContain('makes 10,950');
});

test('what cannot be forecast is refused with its cause', async () => {
  const { ask } = openOn(steady());
  const cases = {
    'forecast the weather': 'could not be read',
    'forecast revenue if prices double': 'could not be read',
    'forecast revenue for May for the next 8 weeks': 'could not be read',
    'forecast that': 'does not say what',
    'forecast revenue and orders': 'one metric',
    'forecast the top 1 region by revenue': 'cannot rank',
    'forecast revenue for last month': 'already covers',
    'forecast revenue for the next 0 weeks': 'whole number',
    'forecast revenue for 2030': 'as far as its history is long',
    'forecast daily revenue for the next 999999999 days': 'at most 400',
    'forecast yearly revenue': 'at least 6 complete years',
    'forecast hourly revenue': 'cannot be forecast by hour',
  };
  for (const [question, cause] of Object.entries(cases))
    expect(await ask(question)).toMatchObject({ rows: [], text: expect.stringContaining(cause) });
  expect((await ask('forecast the weather')).text).toContain('Revenue; Orders');
});

test('it follows up an answer, and is followed up', async () => {
  const { ask } = openOn(steady());
  await ask('weekly revenue in the West last month');
  expect(points(await ask('forecast that'))[0]).toBe('2026-03-16 70');
  expect(points(await ask('and for the next 2 weeks?'))).toEqual([
    '2026-03-16 70',
    '2026-03-23 70',
  ]);
  expect(points(await ask('and in the East?'))).toEqual(['2026-03-16 140', '2026-03-23 140']);
  await ask('revenue last month');
  const split = await ask('forecast that by region for next month');
  expect(points(split)).toEqual(['East 2026-04-01 600', 'West 2026-04-01 300']);
});

test('a pin moves its horizon and its history with the day', async () => {
  const data = steady();
  const on = (today, input = {}) =>
    openOn(data, { notebookFolder: data.cwd, today }).ask(
      'forecast revenue in the West for the next 2 weeks based on the last 10 weeks',
      input,
    );
  const first = await on('2026-02-02');
  const moved = await on('2026-03-13');
  expect(moved.notices.join()).toContain('Replayed from its pin');
  expect(points(moved)).toEqual(['2026-03-16 70', '2026-03-23 70']);
  expect(moved.figures.historyPeriods).toBe(10);
  expect((await on('2026-03-13', { asPinned: true })).rows).toEqual(first.rows);
});

test('columns named forecast and project stay queryable, and can be forecast', async () => {
  const rows = daysFrom('2025-01-01', '2026-03-17').map((day) => `${day},Apollo,5`);
  const files = { 'plans.csv': `day,project,forecast\n${rows.join('\n')}\n` };
  const { ask, forecast } = open(files, { db: ['plans.csv'] });
  expect((await ask('total forecast by project last month')).rows).toEqual([['Apollo', 140]]);
  for (const question of ['forecast by project', 'project forecast gaps in 2025'])
    expect((await ask(question)).text).not.toMatch(/Backtest|to forecast|already covers/);
  expect(points(await forecast('total forecast for next week'))).toEqual(['2026-03-23 35']);
});

test('the choices of a question back are whole forecasts', async () => {
  const rows = daysFrom('2025-01-01', '2026-03-17').map(
    (day) => `${day},Oslo,Rome\n${day},Rome,Oslo`,
  );
  const files = { 'trips.csv': `day,origin,destination\n${rows.join('\n')}\n` };
  const { ask } = open(files, { db: ['trips.csv'] });
  const { status, choices } = await ask('forecast daily Oslo trips for the next 2 days');
  expect([status, choices.length]).toEqual(['clarify', 2]);
  for (const choice of choices)
    expect(points(await ask(choice))).toEqual(['2026-03-18 1', '2026-03-19 1']);
});
