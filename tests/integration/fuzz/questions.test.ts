import { fileURLToPath } from 'node:url';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { KEYWORD_WORDS } from '../../../kernel-lib/src/grounding/keywords.js';
import { groupBy } from '../../../kernel-lib/src/protocol/index.js';
import { bookshop, openBookshop } from '../../support/bookshop.js';
import { fuzz, isLongRun, mutated, oneOf, promptly, pumped, shaped } from './fuzz.js';

function recordsOf(table) {
  const [names, ...rows] = bookshop[`data/${table}.csv`]
    .trim()
    .split('\n')
    .map((it) => it.split(','));
  return rows.map((row) => Object.fromEntries(row.map((cell, at) => [names[at], +cell || cell])));
}

const SALES = recordsOf('sales').map((sale) => {
  const book = recordsOf('books').find(({ book_id }) => book_id === sale.book_id);
  return {
    ...recordsOf('authors').find((it) => it.author_id === book.author_id),
    ...book,
    ...sale,
  };
});
const sum = (rows) => rows.reduce((all, { quantity }) => all + quantity, 0);
const during = (from, before) => (it) => it.sold_on >= from && it.sold_on < before;
const over = fc.integer({ min: 1, max: 7 });

/** Words about the bookshop's sales, each with its meaning worked out here. Today is 2026-03-18. */
const meant = fc.record({
  lead: oneOf('', 'what is the ', 'show me the '),
  figure: oneOf(
    ['total quantity', sum],
    ['sum of quantity', sum],
    ['number of sales', (rows) => rows.length],
    ['average quantity', (rows) => sum(rows) / rows.length],
    ['maximum quantity', (rows) => Math.max(...rows.map(({ quantity }) => quantity))],
    ['number of different channels', (rows) => new Set(rows.map(({ channel }) => channel)).size],
  ),
  tests: fc.tuple(
    ...[
      oneOf(
        ['for web', (it) => it.channel === 'web'],
        ['excluding shop', (it) => it.channel !== 'shop'],
        ['for web or phone', (it) => it.channel !== 'shop'],
        ['where channel is not web', (it) => it.channel !== 'web'],
      ),
      oneOf(
        ['of crime books', (it) => it.genre === 'Crime'],
        ['for books with a price under 13', (it) => it.price < 13],
        ['in Germany', (it) => it.country === 'DE'],
      ),
      oneOf(
        ['in 2026', during('2026', '2027')],
        ['last month', during('2026-02', '2026-03')],
        ['last year', during('2025', '2026')],
        ['since 2026-02-01', during('2026-02', '2027')],
        ['before February 2026', during('2000', '2026-02')],
        ['from January 2026 to February 2026', during('2026', '2026-03')],
      ),
      fc.oneof(
        over.map((n) => [`with quantity over ${n}`, (it) => it.quantity > n]),
        over.map((n) => [`with a quantity of at most ${n}`, (it) => it.quantity <= n]),
        over.map((n) => [
          `with quantity between 2 and ${n + 1}`,
          (it) => it.quantity >= 2 && it.quantity <= n + 1,
        ]),
      ),
    ].map((choices) => fc.option(choices, { freq: 2, nil: ['', () => true] })),
  ),
  order: fc.shuffledSubarray([0, 1, 2, 3], { minLength: 4 }),
  by: oneOf('', '', 'channel', 'genre', 'country'),
});

const wordsOf = ({ lead, figure, tests, order, by }) =>
  [lead + figure[0], ...order.map((at) => tests[at][0]), by && `by ${by}`]
    .filter(Boolean)
    .join(' ');

function questionsAbout({ figures, groups, values }) {
  const [figure, group, value] = [figures, groups, values].map((words) => oneOf(...words));
  const count = oneOf('0', '1', '3', '2.5', '-1', '1e9', '1,000', 'ten', '99999999999999999999');
  const period = fc.oneof(
    oneOf('', 'last month', 'in Q1', 'this week', 'on 2026-02-30', 'in 9999', 'YTD', 'since May'),
    shaped`in the ${oneOf('last', 'next', 'first')} ${count} ${oneOf('days', 'weeks', 'years', 'hours')}`,
  );
  return fc.oneof(
    shaped`${oneOf('', 'total', 'median', 'p95', 'running', 'share of')} ${figure} by ${group} ${period}`,
    shaped`top ${count} ${group} by ${figure} for ${value} ${period}`,
    shaped`${group} with ${oneOf('over', 'no', 'at least')} ${count} ${figure} ${period}`,
    shaped`${figure} ${period} vs ${period}`,
    shaped`${count} day rolling ${figure} for ${value} and ${value}`,
    shaped`${oneOf('why did', 'forecast', 'outliers in', 'trend of')} ${figure} ${oneOf('', 'drop')} ${period}`,
    shaped`${oneOf('correlation of', 'distribution of', 'compare')} ${figure} and ${figure}`,
    shaped`${oneOf('and', 'what about', 'only', 'by')} ${fc.oneof(value, group, period)}`,
    shaped`which ${group} has the most ${figure}, and what is its ${figure} ${period}?`,
    shaped`how many ${group} contain '${value}'`,
  );
}

const ABOUT_BOOKS = fc.oneof(
  meant.map(wordsOf),
  questionsAbout({
    figures: ['quantity', 'price', 'pages', 'sales', 'books', 'age', 'average price'],
    groups: ['genre', 'channel', 'authors', 'books', 'month', 'sold on', 'title', 'country'],
    values: ['web', 'Crime', 'Germany', 'Café Noir', 'Author B', '100%_'],
  }),
);
const ABOUT_RETAIL = questionsAbout({
  figures: ['revenue', 'orders', 'average order value', 'units', 'customers', 'return rate'],
  groups: ['region', 'stores', 'category', 'products', 'week', 'channel', 'customers'],
  values: ['West', 'East', 'online', 'Electronics'],
});
const WORDS = [
  ...KEYWORD_WORDS,
  'constructor',
  '__proto__',
  '0',
  '2026',
  '31/12',
  "'x'",
  '5%',
  '$3',
];

/** Without a model, all SQL is Askbook's own: it must pass the guard and run. */
function expectAnsweredOrExplained({ status, code, text }) {
  if (status === 'failed') expect(code, text).toMatch(/^(usage|too-large)$/);
  expect(code ?? '', text).not.toMatch(/^(unknown-table|not-allowed)$/);
  expect(text).not.toMatch(
    /\bundefined\b|\bNaN\b|\[object |Invalid Date|(Binder|Parser|Conversion) Error/,
  );
  if (status !== 'answered') expect(text).toMatch(/\w/);
}

test('a question that is answered has the figures that its words mean', async () => {
  const { ask } = await openBookshop();
  let answered = 0;
  await fuzz(meant, 15, async (question) => {
    const { figure, tests, by } = question;
    const answer = await ask(wordsOf(question));
    expectAnsweredOrExplained(answer);
    if (answer.status !== 'answered') return;
    answered += 1;
    const kept = SALES.filter((sale) => tests.every(([, holds]) => holds(sale)));
    const expected = [...groupBy(kept, (sale) => sale[by]).values()].map(figure[1]);
    const rounded = (figures) =>
      figures
        .filter(Boolean)
        .map((it) => it.toFixed(6))
        .sort();
    // Two values that are named are shown side by side.
    if (answer.columns.length > (by ? 2 : 1)) return;
    expect(rounded(answer.rows.map((row) => row.at(-1))), wordsOf(question)).toEqual(
      rounded(expected),
    );
  });
  expect(answered).toBeGreaterThan(0);
});

test('any question is answered, or told why not', async () => {
  const { ask } = await openBookshop();
  await fuzz(mutated(ABOUT_BOOKS, WORDS), 30, async (question) =>
    expectAnsweredOrExplained(await promptly(() => ask(question))),
  );
});

test('a long question is dealt with promptly', async () => {
  const { ask } = await openBookshop();
  const long = oneOf(200, 1900).chain((length) => pumped(mutated(ABOUT_BOOKS, WORDS), length));
  await fuzz(long, 4, async (question) =>
    expectAnsweredOrExplained(await promptly(() => ask(question))),
  );
});

test.runIf(isLongRun)('so is any question about a project with definitions', async () => {
  const project = fileURLToPath(new URL('../../../semantic/retail', import.meta.url));
  const { ask } = await openBookshop({ project, db: undefined });
  await ask('revenue');
  await fuzz(mutated(ABOUT_RETAIL, WORDS), 50, async (question) =>
    expectAnsweredOrExplained(await ask(question)),
  );
});
