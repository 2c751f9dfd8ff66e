import { describe, expect, it } from 'vitest';
import { fenced, openBookshop } from '../../support/bookshop.js';
import { useSharedData } from '../../support/shared-data.js';

const openShared = useSharedData(openBookshop);

const served = { name: 'small:latest', parameters: 1.7e9 };
const files = {
  'data/loans.csv': 'loan_id,booked,renewed\n1,web,web\n2,web,desk\n3,desk,web\n',
  'data/parcels.csv': 'parcel_number,origin,destination\n101,Lyon,Porto\n102,Lyon,Ghent\n',
  'data/staff.csv': 'staff_id,name,boss_id\n1,Al,\n2,Bo,1\n',
  'data/readings.csv':
    'reading_id,book_id,duration_ms,wait_time\n1,1,90000,30\n2,1,900000,150\n3,3,1710000,600\n',
};
const replying = (...sqls) => {
  const script = [...sqls];
  const replies = () => fenced(script.length > 1 ? script.shift() : script[0]);
  return openShared({ served, files, replies });
};
const sorted = (rows) => rows.map(String).sort();

describe('a small model', () => {
  it('has two attempts, and is not shown the SQL that it would copy', async () => {
    const { generate, model } = await replying('SELECT avg(cost) FROM books');
    expect(await generate('average price of books')).toMatchObject({ status: 'unavailable' });
    expect(model.requests).toHaveLength(2);
    expect(model.requests[1].messages.map(({ content }) => content)).not.toContain(
      fenced('SELECT avg(cost) FROM books'),
    );
  });

  // prettier-ignore
  it.each([
    ['a column of another table', 'total quantity for each genre', 'SELECT genre, sum(quantity) FROM sales GROUP BY genre', ['Crime,15', 'Hobby,1', 'Travel,7']],
    ['a table two joins away', 'total quantity for each country', 'SELECT a.country, sum(a.quantity) FROM authors a GROUP BY a.country', ['DE,16', 'PK,7']],
    ['a join off its keys', 'total quantity for each genre', 'SELECT genre, sum(quantity) FROM sales s JOIN books b ON s.sale_id = b.book_id GROUP BY 1', ['Crime,15', 'Hobby,1', 'Travel,7']],
    ['joins that multiply rows', 'average price of books', 'SELECT avg(price) FROM books JOIN sales ON sales.book_id = books.book_id JOIN authors ON authors.author_id = books.author_id', ['16']],
    ['an invented filter', 'how many books have more than 200 pages', "SELECT count(*) FROM books WHERE genre = 'Crime' AND pages > 200", ['4']],
    ['an invented limit', 'list the names of authors', 'SELECT name FROM authors LIMIT 2', ['Author A', 'Author B', 'Author C', 'Author D']],
    ['a value as it was typed', 'how many authors are from Germany', "SELECT count(*) FROM authors WHERE country = 'Germany'", ['2']],
    ['a value in the wrong column', 'total quantity of Crime', "SELECT sum(quantity) FROM sales WHERE channel = 'Crime'", ['15']],
    ["a column named after its table", 'name of the oldest author', 'SELECT author_name FROM authors ORDER BY age DESC LIMIT 1', ['Author A']],
    ['nameless groups', 'average price for each genre', 'SELECT avg(price) FROM books GROUP BY genre', ['Crime,12', 'Hobby,30', 'Travel,15']],
    ['nameless groups that are sorted by place', 'total pages for each genre', 'SELECT sum(pages) FROM books GROUP BY genre ORDER BY 1 DESC', ['450,Travel', '890,Crime', '90,Hobby']],
    ['an id for a name', 'which author has the most books', 'SELECT author_id, count(*) FROM books GROUP BY author_id ORDER BY 2 DESC LIMIT 1', ['2,3,Author B']],
    ['a superlative that only sorts', 'title of the book with the highest price', 'SELECT title FROM books ORDER BY price DESC', ['Small Gardens']],
    ['a superlative that only sorts what it filters', 'which book has the highest price in Crime', "SELECT title FROM books WHERE genre = 'Crime' ORDER BY price DESC", ['Low Tide']],
    ['rows that a join repeats', 'names of authors with Crime books', "SELECT name FROM authors JOIN books ON books.author_id = authors.author_id WHERE genre = 'Crime'", ['Author B', 'Author C']],
    ['= for IN', 'titles of books by authors from Germany', "SELECT title FROM books WHERE author_id = (SELECT author_id FROM authors WHERE country = 'DE')", ['Café Noir', 'Cold Case', 'Low Tide', 'Small Gardens']],
  ])('has %s corrected by rule', async (_, question, sql, rows) => {
    const { generate, model } = await replying(sql);
    const answer = await generate(question);
    expect(sorted(answer.rows), answer.text).toEqual(rows);
    expect(answer.trust).toBe('generated');
    expect(answer.notices.join()).toContain('corrected by rule');
    expect(model.requests).toHaveLength(1);
  });

  // prettier-ignore
  it.each([
    ['a filter that stands for a word', 'how many books are thrillers', "SELECT count(*) FROM books WHERE genre = 'Crime' AND price = 1"],
    ['a column that no table has', 'average rating of books', 'SELECT avg(rating) FROM books'],
    ['something else in the place of what is asked for', 'which translator has the most books', 'SELECT genre, count(*) FROM books WHERE pages > 0 GROUP BY 1 ORDER BY 2 DESC LIMIT 1'],
    ['a wrong conversion', 'average duration of readings in minutes', 'SELECT avg(duration_ms / 60) FROM readings'],
    ['no conversion', 'how many readings have a duration over 10 minutes', 'SELECT count(*) FROM readings WHERE duration_ms > 10'],
    ['hours in a column of no known unit', 'how many readings have a wait time over 2 hours', 'SELECT count(*) FROM readings WHERE wait_time > 2'],
    ['a subquery that borrows its column', 'titles of books with no author', 'SELECT title FROM books WHERE book_id NOT IN (SELECT book_id FROM authors)'],
    ['each row tested for an average', 'genres where the average price is over 14', 'SELECT genre, avg(price) FROM books WHERE price > 14 GROUP BY genre'],
    ["another table's name", 'name of the book with the highest price', 'SELECT name FROM books ORDER BY price DESC LIMIT 1'],
    ['a count with repeats', 'how many different genres are there', 'SELECT count(genre) FROM books'],
    ['a subquery that should find one row', 'title of the book with the highest price', 'SELECT title FROM books WHERE price = (SELECT max(price) FROM books GROUP BY genre)'],
    ['one order for the first of each group', 'title of the book with the highest price in each genre', 'SELECT genre, title FROM books ORDER BY price DESC'],
    ['a value that only the opposite column holds', 'how many parcels went to Lyon', "SELECT count(*) FROM parcels WHERE destination = 'Lyon'"],
    ['the sum of a label', 'total parcel of parcels', 'SELECT sum(parcel) FROM parcels'],
    ['a column of either row of a self-join', 'who is the boss of Bo', "SELECT b.staff_name FROM staff a JOIN staff b ON a.boss_id = b.staff_id WHERE a.name = 'Bo'"],
    ['rows of another value for "never"', 'titles of books that never had web sales', "SELECT DISTINCT title FROM books JOIN sales USING (book_id) WHERE channel <> 'web'"],
    ['prices alone for revenue', 'revenue for each genre', 'SELECT genre, sum(price) FROM books GROUP BY genre'],
    ['a join that would pass over the verb', 'how many times was each author quoted', 'SELECT name, count(sale_id) FROM authors JOIN sales ON sales.author_id = authors.author_id GROUP BY name'],
    ['the wrong end', 'the two weakest books by price', 'SELECT title, price FROM books ORDER BY price DESC LIMIT 2'],
    ['one value in two columns', 'how many loans are web', "SELECT count(*) FROM loans WHERE booked = 'web' AND renewed = 'web'"],
    ['a figure of something else', 'average delivery time for web sales', "SELECT count(DISTINCT sale_id) / count(*) FROM sales WHERE channel = 'web' AND book_id IS NOT NULL"],
    ['another scale', 'name of the youngest author', 'SELECT name FROM authors ORDER BY author_id LIMIT 1'],
  ])('is withheld for %s', async (_, question, sql) => {
    const { generate } = await replying(sql, 'SELECT NULL');
    expect(await generate(question)).toMatchObject({ rows: [], sql: null });
  });

  it('keeps a table whose rows may be the ones that are counted', async () => {
    const { generate } = await replying(
      "SELECT count(*) FROM sales JOIN books ON sales.book_id = books.book_id WHERE genre = 'Crime'",
    );
    expect((await generate('how many times were Crime books snapped up')).rows).not.toEqual([[3]]);
  });

  it('may find what has no match by an outer join', async () => {
    const { generate } = await replying(
      'SELECT name FROM authors a LEFT JOIN books b USING (author_id) WHERE b.book_id IS NULL',
    );
    expect((await generate('names of authors with no books')).rows).toEqual([['Author D']]);
  });

  it('needs no second attempt for a right conversion', async () => {
    const { generate, model } = await replying(
      'SELECT count(*) FROM readings WHERE duration_ms > 600000',
    );
    const answer = await generate('how many readings have a duration over 10 minutes');
    expect(answer.rows).toEqual([[2]]);
    expect(model.requests).toHaveLength(1);
  });

  it('may work out revenue from price and quantity', async () => {
    const sql = 'SELECT sum(price * quantity) FROM sales JOIN books USING (book_id)';
    const { generate, model } = await replying(sql);
    expect((await generate('what is the total revenue')).rows).toEqual([[358]]);
    expect(model.requests).toHaveLength(1);
  });

  it('is not believed that a join finds nothing, as a larger one is the second time', async () => {
    const sql = `SELECT DISTINCT title FROM books JOIN sales USING (book_id) WHERE genre = 'Hobby' AND channel = 'web'`;
    const question = 'titles of Hobby books with web sales';
    expect((await (await replying(sql)).generate(question)).text).toContain('finds nothing');
    const larger = await openShared({ replies: () => fenced(sql) });
    expect(await larger.generate(question)).toMatchObject({ status: 'answered', rows: [] });
    expect(larger.model.requests).toHaveLength(2);
  });
});
