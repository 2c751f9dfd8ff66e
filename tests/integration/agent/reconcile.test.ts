import { describe, expect, it } from 'vitest';
import { fenced, openBookshop, useBookshop } from '../../support/bookshop.js';

const answerWith = useBookshop();

async function answerOn(files, question, sql) {
  const { generate } = await openBookshop({ files, replies: () => fenced(sql) });
  return generate(question);
}

const copies = (condition) => `SELECT sum(quantity) FROM sales WHERE ${condition}`;
const BOOKS_BY_AUTHORS = 'authors a JOIN books b ON a.author_id = b.author_id';
const MONTHS =
  "SELECT date_trunc('month', sold_on) AS month, sum(quantity) AS n FROM sales GROUP BY 1";

describe('right SQL passes in one call', () => {
  // prettier-ignore
  it.each([
    ['how do the median price and median pages stack up?', 'SELECT median(price), median(pages) FROM books'],
    ["hey, I'm curious: roughly how many books are there right now?", 'SELECT count(*) FROM books'],
    ['quick question, what does the average price look like per genre?', 'SELECT genre, round(avg(price), 2) FROM books GROUP BY ALL ORDER BY 2 DESC'],
    ['list the title of every book', 'SELECT title FROM books'],
    ['authors from the oldest to the youngest', 'SELECT name, age FROM authors ORDER BY age DESC'],
    ['titles of books by authors above the average age', `SELECT title FROM ${BOOKS_BY_AUTHORS} WHERE age > (SELECT avg(age) FROM authors)`],
    ['number of books for each author', `SELECT any_value(name), count(*) FROM ${BOOKS_BY_AUTHORS} GROUP BY a.author_id`],
    ['number of books for each author', 'SELECT name, (SELECT count(*) FROM books b WHERE b.author_id = a.author_id) FROM authors a'],
    ['the cheapest book in each genre', 'SELECT genre, title FROM books b WHERE price = (SELECT min(price) FROM books WHERE genre = b.genre)'],
    ['the second most expensive book in each genre', 'SELECT genre, title FROM books QUALIFY dense_rank() OVER (PARTITION BY genre ORDER BY price DESC) = 2'],
    ['what was the most recent sale?', 'SELECT * FROM sales ORDER BY sold_on DESC LIMIT 1'],
    ['which day had the highest quantity?', 'SELECT sold_on, sum(quantity) AS n FROM sales GROUP BY 1 ORDER BY n DESC LIMIT 1'],
    ['when was the earliest sale?', 'SELECT min(sold_on) FROM sales'],
    ['the latest sale in each channel', 'SELECT * FROM sales QUALIFY row_number() OVER (PARTITION BY channel ORDER BY sold_on DESC) = 1'],
    ['which is the highest-priced book?', 'SELECT title FROM books WHERE price = (SELECT max(price) FROM books)'],
    ['ratio of books with a price above 12 to books with a price below 12', 'SELECT count(*) FILTER (WHERE price > 12) / count(*) FILTER (WHERE price < 12) FROM books'],
    ['price per page for each genre', 'SELECT genre, CASE WHEN sum(pages) = 0 THEN NULL ELSE sum(price) / sum(pages) END FROM books GROUP BY 1'],
    ['which authors have a single book?', `SELECT name FROM ${BOOKS_BY_AUTHORS} GROUP BY 1 HAVING count(*) = 1`],
    ['which books have sales on both web and shop?', "SELECT book_id FROM sales WHERE channel IN ('web', 'shop') GROUP BY 1 HAVING count(DISTINCT channel) = 2"],
    ['how many authors have books?', `SELECT count(DISTINCT a.author_id) FROM ${BOOKS_BY_AUTHORS}`],
    ['the 90th percentile of price', 'SELECT percentile_cont(0.9) WITHIN GROUP (ORDER BY price) FROM books'],
    ['average number of books per author', 'WITH n AS (SELECT author_id, count(*) AS c FROM books GROUP BY 1) SELECT avg(c) FROM n'],
    ['cumulative quantity by month', `WITH m AS (${MONTHS}) SELECT month, sum(n) OVER (ORDER BY month) FROM m`],
    ['month over month change in quantity', `WITH m AS (${MONTHS}) SELECT month, n - lag(n) OVER (ORDER BY month) FROM m`],
    ['total quantity last month', copies("date_trunc('month', sold_on) = date_trunc('month', current_date) - INTERVAL 1 MONTH")],
    ['total quantity last month', copies("sold_on >= date_trunc('month', current_date - INTERVAL '1 month') AND sold_on < date_trunc('month', current_date)")],
    ['total quantity last year', copies('extract(year FROM sold_on) = extract(year FROM current_date) - 1')],
    ['total quantity in 2025', copies("date_trunc('year', sold_on) = DATE '2025-01-01'")],
    ['total quantity in Q4 2025', copies('extract(year FROM sold_on) = 2025 AND extract(quarter FROM sold_on) = 4')],
    ['total quantity in February 2026', copies("strftime(sold_on, '%Y-%m') = '2026-02'")],
    ['total quantity in the last 2 months, excluding the current month', copies("sold_on >= '2026-01-01' AND sold_on < '2026-03-01'")],
    ['total quantity in 2025 or later', copies('year(sold_on) >= 2025')],
    ['total price of crime books', "SELECT sum(price) FROM books WHERE lower(genre) = 'crime'"],
  ])('%s (%#)', async (question, sql) => {
    const { status, calls, text, notices } = await answerWith(question, sql);
    expect({ status, calls }, `${text} ${notices}`).toEqual({ status: 'answered', calls: 1 });
  });

  const answerWithClinics = useBookshop({
    'data/clinics.csv':
      'clinic_id,ins_type,region,is_open,day30_score,email\n1,a,Asia,T,4,x@mail.test\n2,b,Peru,F,6,y@post.test\n',
  });
  // prettier-ignore
  it.each([
    ['how many clinics are open?', "SELECT count(*) FROM clinics WHERE is_open = 'T'"],
    ["how many clinics didn't give an ins type?", 'SELECT count(*) FROM clinics WHERE ins_type IS NULL'],
    ['how many Asian clinics are there?', "SELECT count(*) FROM clinics WHERE region = 'Asia'"],
    ['average score at day 30 by insurance type', 'SELECT ins_type, avg(day30_score) FROM clinics GROUP BY 1'],
    ['how many clinics are open, and how many are not?', 'SELECT is_open, count(*) FROM clinics GROUP BY 1'],
  ])('%s', async (question, sql) => {
    const { status, calls, text, notices } = await answerWithClinics(question, sql);
    expect({ status, calls }, `${text} ${notices}`).toEqual({ status: 'answered', calls: 1 });
  });
});

describe('wrong SQL is withheld, though every attempt agrees', () => {
  // prettier-ignore
  it.each([
    ['how many authors have books?', `SELECT count(*) FROM ${BOOKS_BY_AUTHORS}`, /more than once/],
    ['total quantity', 'SELECT count(quantity) FROM sales', /total/],
    ['average price and median pages', 'SELECT median(price), avg(pages) FROM books', /average price/],
    ['the 90th percentile of price', 'SELECT quantile_cont(price, 0.5) FROM books', /90th/],
    ['median price', 'SELECT quantile_cont(price, 0.75) FROM books', /median/],
    ['books with a price above the average', 'SELECT title FROM books WHERE price < (SELECT avg(price) FROM books)', /above/],
    ['the latest sale in the shop', "SELECT * FROM sales WHERE channel = 'shop' ORDER BY sold_on LIMIT 1", /latest/],
    ['authors from the oldest to the youngest', 'SELECT name, age FROM authors ORDER BY age', /oldest/],
    ['third most expensive book', 'SELECT title FROM books ORDER BY price DESC LIMIT 1 OFFSET 1', /third/],
    ['which day had the highest quantity?', 'SELECT sold_on, book_id, sum(quantity) AS n FROM sales GROUP BY 1, 2 ORDER BY n DESC LIMIT 1', /groups by book_id/],
    ['cumulative quantity by month', `${MONTHS} ORDER BY 1`, /cumulative/],
    ['total quantity last month', copies("sold_on = '2026-02-01'"), /last month/],
    ['total quantity last month', copies('sold_on >= current_date - INTERVAL 1 MONTH'), /last month/],
    ['total quantity in 2025', copies('year(sold_on) >= 2025'), /2025/],
    ['total quantity in February 2026', copies('year(sold_on) = 2026 AND month(sold_on) >= 2'), /February/],
    ['how many books are there?', 'SELECT 42 AS count FROM books LIMIT 1', /fixed value|counts nothing/],
    ['what is the price of Low Tide?', "SELECT 42 FROM books WHERE title = 'Low Tide' ORDER BY price", /fixed value/],
    ['the title and genre of books', 'SELECT channel FROM sales', /title/],
    ['how many books were returned?', 'SELECT count(*) FROM books', /returned/],
    ['how many books did we reprint?', 'SELECT count(*) FROM books', /reprint/],
    ['¿cuántos libros tienen más de 200 páginas?', 'SELECT count(*) FROM books', /200/],
    ['Crime 类的书有多少本？', 'SELECT count(*) FROM books', /Crime/],
  ])('%s (%#)', async (question, sql, reason) => {
    const answer = await answerWith(question, sql);
    expect(answer).toMatchObject({ status: 'clarify', rows: [], withheldSql: sql });
    expect(answer.text).toMatch(reason);
  });

  it('does not read a value that a JSON field lacks as zero', async () => {
    const files = { 'data/visits.csv': 'visit_id,meta\n1,"{""src"": ""kiosk""}"\n' };
    const sql = "SELECT count(*) FROM visits WHERE (meta ->> 'src') = 'mobile'";
    const answer = await answerOn(files, 'how many visits have src mobile in meta', sql);
    expect(answer).toMatchObject({ code: 'not-in-data', text: expect.stringContaining('kiosk') });
  });

  it('does not read a value that no list holds as zero', async () => {
    const files = { 'data/visits.json': '[{"visit_id": 1, "tags": ["new", "paid"]}]' };
    const sql = "SELECT count(*) FROM visits WHERE 'gift' = ANY (tags)";
    const answer = await answerOn(files, 'how many visits are tagged gift', sql);
    expect(answer, answer.text).toMatchObject({ code: 'not-in-data', rows: [] });
  });

  it.each(["lower(genre) = 'poetry'", "genre ILIKE 'poetry'", "upper(trim(genre)) IN ('POETRY')"])(
    'does not read %s as zero',
    async (condition) => {
      const sql = `SELECT count(*) FROM books WHERE ${condition}`;
      expect(await answerWith('how many poetry books', sql)).toMatchObject({
        code: 'not-in-data',
        rows: [],
      });
    },
  );
});

describe('a question in another language', () => {
  // prettier-ignore
  it.each([
    ['¿cuál es el libro más caro?', 'SELECT title FROM books ORDER BY price DESC LIMIT 1', ['Small Gardens']],
    ['cantidad total por canal', 'SELECT channel, sum(quantity) FROM sales GROUP BY 1 ORDER BY 1', ['phone', 1]],
    ['¿cuántos autores de Alemania hay?', "SELECT count(*) FROM authors WHERE country = 'DE'", [2]],
    ['Wie viele Bücher haben mehr als 200 Seiten?', 'SELECT count(*) FROM books WHERE pages > 200', [4]],
    ['最贵的书是哪一本？', 'SELECT title FROM books ORDER BY price DESC LIMIT 1', ['Small Gardens']],
    ['2026年2月的总销量是多少？', copies("sold_on >= '2026-02-01' AND sold_on < '2026-03-01'"), [8]],
    ['Сколько всего книг?', 'SELECT count(*) FROM books', [6]],
  ])('is answered when two attempts agree: %s', async (question, sql, first) => {
    const answer = await answerWith(question, sql);
    expect(answer, answer.text).toMatchObject({ status: 'answered', calls: 2 });
    expect(answer.rows[0]).toEqual(first);
    expect(answer.notices.filter((text) => text.includes('second attempt'))).toEqual([
      expect.stringContaining('English'),
    ]);
  });

  it('is withheld when they do not', async () => {
    const replies = ['min', 'max', 'avg'].map((name) => fenced(`SELECT ${name}(price) FROM books`));
    const { generate } = await openBookshop({ replies });
    expect(await generate('书的平均价格是多少？')).toMatchObject({ status: 'clarify', rows: [] });
  });
});
