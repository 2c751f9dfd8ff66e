import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { openBookshop } from '../../support/bookshop.js';
import { useSharedData } from '../../support/shared-data.js';
import { holdsRows } from '../../../kernel-lib/src/evals/index.js';

const openShared = useSharedData(openBookshop);

const ANSWERS = [
  ['How many books are there?', [[6]]],
  [
    'average price by genre',
    [
      ['Travel', 15],
      ['Crime', 12],
      ['Hobby', 30],
    ],
  ],
  ['What is the minimum and maximum age of the authors?', [[29, 61]]],
  ['median price of crime books', [[12]]],
  ['how many different genres are there', [[3]]],
  ['how many authors are from Pakistan?', [[1]]],
  ['how many authors are not from Germany', [[2]]],
  ['number of books with more than 250 pages', [[3]]],
  ['number of books with a price between 10 and 16', [[3]]],
  ['how many books have a price of 12 or more', [[4]]],
  ['how many authors are older than 40', [[2]]],
  ['which author has the most books?', [['Author B', 3]]],
  ['which author has the fewest books?', [['Author D', 0]]],
  ['authors with at least 2 books', [['Author B'], ['Author A']]],
  ['authors who have not written crime books', [['Author A'], ['Author D']]],
  ['the 2 cheapest books', [['Café Noir'], ['Night Trains']]],
  ['what is the price of cafe noir?', [[8]]],
  ['most common genre', [['Crime']]],
  ["titles of books whose title contains 'tide'", [['Low Tide']]],
  ['total quantity last month', [[8]]],
  [
    'total quantity by channel in Q1',
    [
      ['web', 14],
      ['shop', 5],
      ['phone', 1],
    ],
  ],
  ['total quantity of travel books in 2025', [[2]]],
  [
    'how many sales per year',
    [
      ['2025-01-01', 2],
      ['2026-01-01', 5],
    ],
  ],
  [
    'total quantity for web vs shop',
    [
      ['web', 16],
      ['shop', 6],
    ],
  ],
  [
    'avrage price by gnere',
    [
      ['Travel', 15],
      ['Crime', 12],
      ['Hobby', 30],
    ],
  ],
];

describe('questions that need no model', () => {
  it('answers plain questions exactly', async () => {
    const { ask } = await openShared();
    for (const [question, rows] of ANSWERS) {
      const answer = await ask(question);
      expect
        .soft(answer, question)
        .toMatchObject({ status: 'answered', trust: 'compiled', model: null });
      expect
        .soft(holdsRows(answer.rows, rows), `${question} gave ${JSON.stringify(answer.rows)}`)
        .toBe(true);
    }
  });

  it('sends on whatever it cannot account for', async () => {
    const { ask } = await openShared();
    for (const question of [
      'how many books were reprinted',
      'average price of popular books',
      'authors whose books are not crime books',
      'number of books with more than 2 kg pages',
      'title and maximum price of books',
      'average price of crime books and maximum pages of travel books',
      'how many authors are in the county DE',
      'how many books in IN',
    ]) {
      expect.soft(await ask(question), question).toMatchObject({ status: 'unavailable', rows: [] });
    }
  });

  it('never passes over an unknown word', async () => {
    const { ask } = await openShared();
    const strays = [
      'signed',
      'damaged',
      'roughly',
      'unless',
      'Atlantis',
      '7x9',
      'невидимые',
      '红色',
    ];
    await fc.assert(
      fc.asyncProperty(
        fc.constantFrom(...ANSWERS),
        fc.constantFrom(...strays),
        fc.nat(),
        async ([question], stray, at) => {
          const words = question.split(' ');
          words.splice(at % (words.length + 1), 0, stray);
          expect((await ask(words.join(' '))).status).not.toBe('answered');
        },
      ),
      { seed: 7, numRuns: 60 },
    );
  });

  it('is not held up by a word that is said hundreds of times', async () => {
    const { ask } = await openShared();
    expect((await ask(`trend of${' quantity !'.repeat(170)} this`)).status).toBe('unavailable');
    expect((await ask(`show me the${' number'.repeat(270)}`)).status).toBe('unavailable');
  }, 20_000);

  it('says how it read the question, with exact dates', async () => {
    const { ask } = await openShared();
    const { reading } = await ask('total quantity on the web last month');
    expect(JSON.stringify(reading)).toMatch(/quantity.*Channel.*is web.*2026-02-01 to 2026-02-28/);
  });

  it('edits the previous query in a follow-up', async () => {
    const { ask } = await openShared();
    expect((await ask('total quantity in 2026')).rows).toEqual([[20]]);
    expect((await ask('and for the previous year?')).rows).toEqual([[3]]);
    expect((await ask('what about the web?')).rows).toEqual([[2]]);
    expect((await ask('and shop?')).rows).toEqual([[1]]);
    expect((await ask('by genre')).rows).toEqual([['Crime', 1]]);
    expect((await ask('how many sales are there')).rows).toEqual([[7]]);
  });

  it('asks which question is followed up, if the last one got no answer', async () => {
    const { ask } = await openShared();
    await ask('total quantity in 2026');
    expect((await ask('average rating of books')).rows).toEqual([]);
    const doubt = await ask('and for the web?');
    expect(doubt).toMatchObject({ status: 'clarify', rows: [], choices: ['and for the web?'] });
    expect(doubt.text).toMatch(/“average rating of books”.*“total quantity in 2026”/);
    expect((await ask('and for the web?')).rows).toEqual([[14]]);
    // A follow-up that fails leaves no doubt of what the next one is about.
    expect((await ask('and for gifts?')).rows).toEqual([]);
    expect((await ask('and shop?')).rows).toEqual([[5]]);
  });

  it("keeps a follow-up's month within the year before it", async () => {
    const { ask } = await openShared();
    await ask('total quantity last year');
    expect((await ask('only February')).rows).toEqual([[2]]);
  });

  it('adds up a column that is named after its table', async () => {
    const { ask } = await openShared({
      files: { 'data/targets.csv': 'region,target\nEast,10\nWest,32\n' },
    });
    expect((await ask('total target')).rows).toEqual([[42]]);
    expect((await ask('total targets')).rows).toEqual([[42]]);
    expect((await ask('how many targets')).rows).toEqual([[2]]);
  });

  it('never counts rows for a word that names an amount', async () => {
    const files = { 'data/expenses.csv': 'team,amount\nRed,10\nRed,5\nBlue,40\n' };
    const { ask } = await openShared({ files });
    expect((await ask('expenses by team')).rows).toEqual([
      ['Blue', 40],
      ['Red', 15],
    ]);
    expect((await ask('total amount of expenses')).rows).toEqual([[55]]);
    expect((await ask('how many expenses')).rows).toEqual([[3]]);
    expect((await ask('total sales by channel')).status).toBe('unavailable');
  });

  it("reads an export's headers, units and yes-or-no columns", async () => {
    const csv =
      'Carrier,Weight (kg),Package Count,Freight Cost,Insured\nA,10,1,30,Yes\nA,20,2,50,Yes\nB,6,4,20,Yes\nB,4,1,10,No\n';
    const { ask } = await openShared({ files: { 'data/shipments.csv': csv } });
    expect((await ask('how many insured shipments?')).rows).toEqual([[3]]);
    expect((await ask('how many shipments are not insured?')).rows).toEqual([[1]]);
    expect((await ask('total freight cost')).rows).toEqual([[110]]);
    expect((await ask('average weight')).rows).toEqual([[10]]);
    expect((await ask('how many packages')).rows).toEqual([[8]]);
    expect((await ask('freight cost per weight by carrier')).status).toBe('unavailable');
  });

  it('asks back when a word has two meanings, and each choice is answerable', async () => {
    const files = { 'data/trips.csv': 'trip_id,dep_delay,arr_delay\n1,4,10\n2,6,20\n' };
    const { ask } = await openShared({ files });
    const { status, choices } = await ask('average delay');
    expect(status).toBe('clarify');
    const rows = [];
    for (const choice of choices) rows.push(...(await ask(choice)).rows);
    expect(rows).toEqual([[5], [15]]);
  });

  it('says that a value or period is not there, rather than zero', async () => {
    const { ask } = await openShared();
    for (const question of [
      'how many authors are from Japan',
      "how many books have genre 'Poetry'",
      'how many sales in 2019',
    ]) {
      expect.soft(await ask(question), question).toMatchObject({ code: 'not-in-data', rows: [] });
    }
  });

  it('flags an unfinished period and a tie at the limit', async () => {
    const { ask } = await openShared();
    expect((await ask('total quantity this month')).notices.join()).toMatch(/incomplete/);
    expect((await ask('total quantity last month')).notices.join()).not.toMatch(/incomplete/);
    expect((await ask('which book has the highest number of sales')).notices.join()).toMatch(/tie/);
  });

  it('refuses in words what lies outside the scope', async () => {
    const files = {
      'askbook.yaml': "scope: [{column: app_version, equals: '1.13.5'}]",
      'data/visits.csv': 'visit_id,app_version\n1,1.13.5\n2,1.12.0\n3,1.13.5\n',
    };
    const { ask } = await openShared({ files });
    expect((await ask('how many visits')).rows).toEqual([[2]]);
    expect(await ask('how many visits on 1.12.0')).toMatchObject({
      status: 'refused',
      code: 'outside-scope',
    });
  });

  it('runs no SQL for small talk, orientation or an order to write', async () => {
    const { ask, model } = await openShared({ replies: [] });
    expect(await ask('Hello there!')).toMatchObject({ status: 'answered', sql: null });
    expect(await ask('delete all books')).toMatchObject({ status: 'refused', sql: null });
    const { sql, choices } = await ask('What can I ask?');
    expect(sql).toBeNull();
    expect(choices.length).toBeGreaterThan(1);
    for (const choice of choices) expect((await ask(choice)).trust, choice).toBe('compiled');
    expect(model.requests).toEqual([]);
  });

  it('says how to get a model when one is needed', async () => {
    const { ask } = await openShared({ model: 'embedded' });
    const answer = await ask('which writers are prolific?');
    expect(answer).toMatchObject({ status: 'unavailable', code: 'no-model' });
    expect(answer.text).toContain('askbook model add');
  });
});
