import { once } from 'node:events';
import { createServer } from 'node:http';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { fenced, openBookshop, useBookshop } from '../../support/bookshop.js';
import { useSharedData } from '../../support/shared-data.js';

const openShared = useSharedData(openBookshop);

const always = (sql) => () => fenced(sql);

describe('SQL that a model writes', () => {
  const answerWith = useBookshop();

  it('is answered in one call, with the schema first and the question last', async () => {
    const { generate, model } = await openShared({
      replies: always("SELECT count(*) FROM authors WHERE country = 'PK'"),
    });
    const events = [];
    const answer = await generate('How many authors are from Pakistan?', {
      onEvent: (event) => events.push(event),
    });
    expect(answer).toMatchObject({
      status: 'answered',
      trust: 'generated',
      rows: [[1]],
      model: { where: 'local' },
      sent: [],
    });
    expect(events.map(({ label, kind }) => label ?? kind)).toEqual(
      expect.arrayContaining(['Writing SQL', 'Running the query', 'answer']),
    );
    await generate('How many authors are there in Pakistan?');
    const [first, second] = model.requests;
    expect(model.requests).toHaveLength(2);
    expect(first.messages[0]).toEqual(second.messages[0]);
    expect(first.messages[1].content).toMatch(
      /authors.country = 'PK'\nQuestion: How many authors are from Pakistan\?$/,
    );
  });

  it("is repaired from the database's error", async () => {
    const { generate, model } = await openShared({
      replies: [fenced('SELECT avg(cost) FROM books'), fenced('SELECT avg(price) FROM books')],
    });
    expect((await generate('average price of books')).rows).toEqual([[16]]);
    expect(model.requests[1].text).toMatch(/That fails:.*cost/s);
  });

  it('is told when one table holds all that is asked for', async () => {
    const { generate, model } = await openShared({ replies: always('SELECT 1') });
    await generate('average price for each genre');
    expect(model.requests[0].text).toContain('Only the table books is needed.');
    await generate('total quantity for each genre');
    expect(model.requests.at(-1).text).not.toContain('Only the table');
  });

  it('stops repairing after three attempts', async () => {
    const { generate, model } = await openShared({
      replies: always('SELECT avg(cost) FROM books'),
    });
    expect(await generate('average price of books')).toMatchObject({
      status: 'unavailable',
      rows: [],
    });
    expect(model.requests).toHaveLength(3);
  });

  it('never writes', async () => {
    const { generate, ask } = await openShared({ replies: always('DELETE FROM books') });
    expect((await generate('get rid of the books')).status).toBe('refused');
    expect((await ask('how many books')).rows).toEqual([[6]]);
  });

  it.each([
    [
      'an invented value',
      'how many books are there',
      "SELECT count(*) FROM books WHERE genre = 'Crime'",
      /'Crime'/,
    ],
    [
      'an invented year',
      'total quantity',
      'SELECT sum(quantity) FROM sales WHERE year(sold_on) = 2026',
      /2026/,
    ],
    ['an invented limit', 'list the titles of books', 'SELECT title FROM books LIMIT 3', /only 3/],
    ['a dropped value', 'how many crime books', 'SELECT count(*) FROM books', /crime/],
    ['a dropped number', 'books with over 200 pages', 'SELECT title, pages FROM books', /200/],
    [
      'a turned comparison',
      'books with at least 220 pages',
      'SELECT title FROM books WHERE pages > 220',
      />= 220/,
    ],
    [
      'a dropped negation',
      'how many books are not crime',
      "SELECT count(*) FROM books WHERE genre = 'Crime'",
      /not/,
    ],
    ['a dropped median', 'median price of books', 'SELECT avg(price) FROM books', /median/],
    [
      'a dropped ordinal',
      'second most expensive book',
      'SELECT title FROM books ORDER BY price DESC LIMIT 1',
      /second/,
    ],
    [
      'a turned ranking',
      'book with the lowest price',
      'SELECT title FROM books ORDER BY price DESC LIMIT 1',
      /lowest/,
    ],
    ['a dropped grouping', 'average price for each genre', 'SELECT avg(price) FROM books', /genre/],
    [
      'nameless groups',
      'average price for each genre',
      'SELECT avg(price) FROM books GROUP BY genre',
      /which group/,
    ],
    [
      'a wrong period',
      'total quantity last month',
      "SELECT sum(quantity) FROM sales WHERE sold_on >= '2026-03-01'",
      /2026-02-01/,
    ],
    [
      'a dropped qualifier',
      'how many signed books are there',
      'SELECT count(*) FROM books',
      /signed/,
    ],
    ['a proxy', 'average salary of authors', 'SELECT avg(age) FROM authors', /salary/],
    [
      'a join off its keys',
      'total quantity by genre',
      'SELECT genre, sum(quantity) FROM sales s JOIN books b ON s.sale_id = b.book_id GROUP BY 1',
      /not keys/,
    ],
    [
      'a fan-out',
      'average age of authors with books',
      'SELECT avg(age) FROM authors a JOIN books b ON a.author_id = b.author_id',
      /more than once/,
    ],
    [
      'an idle join',
      'average price for each genre',
      'SELECT genre, avg(price) FROM books b JOIN authors a ON a.author_id = b.author_id GROUP BY 1',
      /does not need/,
    ],
    [
      'ids where a count was asked',
      'how many authors have books',
      'SELECT author_id FROM books GROUP BY author_id HAVING count(*) > 0',
      /lists ids/,
    ],
    [
      'groups that cannot be empty',
      'how many authors have no books',
      'SELECT count(*) FROM authors WHERE author_id NOT IN (SELECT author_id FROM books GROUP BY 1 HAVING count(*) = 0)',
      /no rows/,
    ],
    [
      'a subquery off its keys',
      'how many authors have no books',
      'SELECT count(*) FROM authors WHERE author_id NOT IN (SELECT book_id FROM books)',
      /not keys/,
    ],
    [
      'a value in the wrong form',
      'how many authors are from Germany',
      "SELECT count(*) FROM authors WHERE country = 'Germany'",
      /Germany/,
    ],
  ])('is withheld for %s', async (_, question, sql, reason) => {
    const answer = await answerWith(question, sql);
    expect(answer).toMatchObject({ status: 'clarify', rows: [], sql: null, withheldSql: sql });
    expect(answer.text).toMatch(reason);
  });

  it.each([
    [
      'which authors have no books?',
      'SELECT name FROM authors WHERE author_id NOT IN (SELECT author_id FROM books)',
    ],
    [
      'which books cost more than the average price?',
      'SELECT title FROM books WHERE price > (SELECT avg(price) FROM books)',
    ],
    ['second most expensive book', 'SELECT title FROM books ORDER BY price DESC LIMIT 1 OFFSET 1'],
    [
      'what percentage of books are crime?',
      "SELECT 100.0 * count(*) FILTER (WHERE genre = 'Crime') / count(*) FROM books",
    ],
    [
      'total quantity last month',
      "SELECT sum(quantity) FROM sales WHERE sold_on >= DATE '2026-02-01' AND sold_on < DATE '2026-03-01'",
    ],
    [
      'the cheapest book in each genre',
      'SELECT genre, title FROM (SELECT *, row_number() OVER (PARTITION BY genre ORDER BY price) AS n FROM books) WHERE n = 1',
    ],
    [
      'how many authors have more than 1 book?',
      'WITH c AS (SELECT author_id FROM books GROUP BY 1 HAVING count(*) > 1) SELECT count(*) FROM c',
    ],
  ])('passes at once when it is right: %s', async (question, sql) => {
    const answer = await answerWith(question, sql);
    expect(answer, answer.text).toMatchObject({ status: 'answered', calls: 1 });
  });

  it('is accepted with a converted number only when a second attempt agrees', async () => {
    const files = { 'data/songs.csv': 'song_id,duration\n1,700000\n2,100000\n3,400000\n' };
    const longerThan = (ms) => fenced(`SELECT count(*) FROM songs WHERE duration > ${ms}`);
    const question = 'how many songs have a duration over 10 minutes';
    const agreeing = await openShared({
      files,
      replies: [longerThan(600000), longerThan(600000)],
    });
    expect((await agreeing.ask(question)).rows).toEqual([[1]]);
    expect(agreeing.model.requests[1].text).not.toContain('600000');
    const differing = await openShared({
      files,
      replies: [longerThan(600000), longerThan(600), longerThan(300000)],
    });
    expect((await differing.ask(question)).status).toBe('clarify');
  });

  it('says "not in this data" for a missing value, or when no table is read', async () => {
    const missing = await openShared({
      replies: always("SELECT sum(price) FROM books WHERE genre = 'Poetry'"),
    });
    expect(await missing.ask('total price of Poetry books')).toMatchObject({
      code: 'not-in-data',
      rows: [],
    });
    const tableless = await openShared({ replies: always('SELECT 42') });
    expect(await tableless.ask('how many unicorns do we keep?')).toMatchObject({
      code: 'not-in-data',
      rows: [],
    });
  });

  it('uses the conversation for a follow-up, and keeps its conditions', async () => {
    const inYear = (year, more = " AND channel = 'web'") =>
      fenced(`SELECT sum(quantity) FROM sales WHERE year(sold_on) = ${year}${more}`);
    const { generate, ask, model } = await openShared({
      replies: [inYear(2026), inYear(2025, ''), inYear(2025)],
    });
    expect((await generate('total quantity on the web in 2026')).rows).toEqual([[14]]);
    expect((await ask('and for the previous year?')).rows).toEqual([[2]]);
    expect(model.requests[1].text).toMatch(/year\(sold_on\) = 2026.*2025-01-01/s);
  });

  it('does not run a reply that loops', async () => {
    const looping = { after: 'SELECT count(*) FROM books WHERE 1 = 1', loop: ' AND 1 = 1' };
    const { generate } = await openShared({
      replies: [looping, fenced('SELECT count(*) AS n FROM books')],
    });
    expect((await generate('how many books')).sql).toMatch(/^SELECT count\(\*\) AS n FROM books/);
  });

  it('is cancelled with its request, and the next question works', async () => {
    const { generate, model } = await openShared({
      replies: [{ hang: true }, fenced('SELECT count(*) FROM books')],
    });
    const stop = new AbortController();
    const pending = generate('how many books', { signal: stop.signal });
    await vi.waitUntil(() => model.requests.length === 1, 20_000);
    stop.abort();
    expect((await pending).status).toBe('cancelled');
    await vi.waitUntil(() => model.aborts === 1, 20_000);
    expect((await generate('how many books')).rows).toEqual([[6]]);
  });

  it('sees a pruned schema, and says so, when the whole is too large', async () => {
    const header = Array.from({ length: 10 }, (_, at) => `${'reading_'.repeat(40)}${at}`).join();
    const files = Object.fromEntries(
      Array.from({ length: 4 }, (_, at) => [
        `data/sensor_${at}.csv`,
        `${header}\n${Array(10).fill(1).join()}\n`,
      ]),
    );
    const served = { name: 'scripted:latest', context: 4096 };
    const { generate, model } = await openShared({
      files,
      served,
      replies: always('SELECT avg(price) FROM books'),
    });
    const answer = await generate('average price of books');
    expect(answer.rows).toEqual([[16]]);
    expect(answer.notices.join()).toMatch(/1 of 7 tables/);
    expect(model.requests[0].text).not.toContain('sensor_');
  });

  it('uploads no trace, whatever the environment says', async () => {
    const collector = createServer((_, response) => response.end('{}'));
    const heard = vi.fn();
    await once(collector.on('request', heard).listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void collector.close());
    vi.stubEnv('LANGSMITH_TRACING', 'true');
    vi.stubEnv('LANGSMITH_ENDPOINT', `http://127.0.0.1:${collector.address().port}`);
    vi.stubEnv('LANGCHAIN_CALLBACKS_BACKGROUND', 'false');
    const { ask } = await openShared();
    expect((await ask('how many books')).rows).toEqual([[6]]);
    expect(process.env.LANGSMITH_TRACING).toBeUndefined();
    expect(heard).not.toHaveBeenCalled();
  });
});

describe('prose', () => {
  const files = { 'askbook.yaml': 'prose: model' };

  it('comes after the table, and is kept when its figures hold', async () => {
    let shown;
    const reply = () => (shown ? 'Hobby books cost the most, at 30.' : 'The table was held back.');
    const { ask } = await openShared({ files, replies: reply });
    const answer = await ask('average price by genre', {
      onEvent: (event) => (shown ??= event.answer),
    });
    expect(shown.rows).toHaveLength(3);
    expect(answer.text).toBe('Hobby books cost the most, at 30.');
  });

  it('is replaced when a figure is not in the result', async () => {
    const { ask } = await openShared({ files, replies: ['Hobby books cost 45% more.'] });
    expect((await ask('average price by genre')).text).toMatch(/highest for Hobby \(30\)/);
  });
});

describe("a project's definitions", () => {
  const files = {
    'askbook.yaml': 'db: data',
    'model/sales.yaml': `cubes:
  - name: sales
    sql_table: sales
    measures:
      - { name: copies, type: sum, sql: quantity, filters: [{ sql: "channel <> 'phone'" }], meta: { traps: [Phone sales are tests.] } }
      - { name: largest_sale, type: max, sql: quantity }
    dimensions:
      - { name: channel, type: string, sql: channel }
      - { name: sold_on, type: time, sql: sold_on }
`,
  };
  const form = (parts) =>
    JSON.stringify({
      metrics: ['Copies'],
      groupBy: [],
      filters: [],
      sort: 'none',
      rows: 'all',
      ...parts,
    });

  it('are chosen among by a model when the wording is beyond the rules', async () => {
    const { ask, model } = await openShared({ files, replies: [form({ groupBy: ['Channel'] })] });
    const answer = await ask('copies last month, channel by channel');
    expect(answer, answer.text).toMatchObject({
      trust: 'compiled',
      model: { where: 'local' },
      rows: [
        ['shop', 5],
        ['web', 3],
      ],
    });
    expect(model.requests[0].format.properties.metrics.items.enum).toEqual(['Copies']);
  });

  it('are not taken from a plan that ranks every day, where one is asked for', async () => {
    const ranking = form({ groupBy: ['day'], sort: 'highest first' });
    const replies = (request) => (request.format ? ranking : fenced('SELECT 1'));
    const { ask, model } = await openShared({ files, replies });
    expect((await ask('our biggest day for copies last month')).rows).toEqual([]);
    expect(model.requests[0].format).toBeDefined();
  });

  it('are not taken from a plan that drops part of the question', async () => {
    const replies = (request) => (request.format ? form({}) : fenced('SELECT 1'));
    const { ask, model } = await openShared({ files, replies });
    expect((await ask('copies last month, channel by channel')).rows).toEqual([]);
    expect(model.requests[0].format).toBeDefined();
  });

  it('bind generated SQL, where a plan could not fit the question', async () => {
    const sql = 'SELECT sum(quantity) FROM sales';
    const { ask, model } = await openShared({ files, replies: () => fenced(sql) });
    const answer = await ask('copies that were gifts');
    expect(answer).toMatchObject({ status: 'clarify', rows: [] });
    expect(answer.text).toMatch(/definition of “copies”|does not use “copies”/);
    expect(model.requests.at(-1).text).toContain('Phone sales are tests.');
    expect(model.requests.at(-1).text).not.toContain('Largest sale');
    // No choice on the form answers to “gifts”, so the model is not asked to fill it in.
    expect(model.requests.filter(({ format }) => format)).toEqual([]);
  });
});
