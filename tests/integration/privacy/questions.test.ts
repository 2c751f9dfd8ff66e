import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { describe, expect, it, onTestFinished } from 'vitest';
import { fenced } from '../../support/bookshop.js';
import { FAULTS, openHybrid, placeholdersIn } from '../../support/groq-stand-in.js';
import { useSharedData } from '../../support/shared-data.js';

const openShared = useSharedData(openHybrid);

const files = {
  'data/customers.csv': `customer_id,name,email,plan,remark
1,Ada Brook,ada@mail.example,Kid's Club,50% off
2,Ben Cole,ben@mail.example,kid's club,500 off
3,Cy Dunn,cy@mail.example,Gold,call +44 20 7946 0958
4,Di Eng,di@mail.example,Gold,a\\b
5,Ed Fox,ed@mail.example,Gold,{{value_1}}
`,
};
const counting = (condition) => (request) =>
  `SELECT count(*) FROM customers WHERE ${condition.replace('?', placeholdersIn(request)[0])}`;

describe('a placeholder', () => {
  it.each([
    ["how many customers are on the kid's club plan?", "plan = '?'", 2, /club/i],
    ["how many customers are not on the kid's club plan?", 'plan <> ?', 3, /club/i],
    ["how many customers have a remark that contains '50%'?", "remark LIKE '%?%'", 1, /50/],
    ["how many customers have a remark that contains '\\b'?", "remark LIKE '%?%'", 1, /\\b/],
    ['how many customers have the remark "{{value_1}}"?', "remark = '?'", 1, /^$/],
    [
      'how many customers have a remark that contains +44 20 7946 0958?',
      "remark LIKE '%?%'",
      1,
      /7946/,
    ],
  ])('keeps the meaning of: %s', async (question, condition, count, secret) => {
    const reply = counting(condition);
    const { generate, groq } = await openShared({ files, cloud: [reply, reply, reply] });
    const answer = await generate(question);
    expect(answer, answer.text).toMatchObject({ rows: [[count]], model: { where: 'cloud' } });
    expect(groq.requests[0].prompt).not.toMatch(secret);
  });

  it('stays the same through a conversation', async () => {
    const reply = counting("plan = '?'");
    const { generate, groq } = await openShared({ files, cloud: [reply, reply, reply] });
    for (const plan of ['Gold', "kid's club", 'gold'])
      await generate(`how many customers are on the ${plan} plan?`);
    expect(groq.requests.map(placeholdersIn)).toEqual([
      ['{{value_1}}'],
      ['{{value_2}}'],
      ['{{value_1}}'],
    ]);
  });

  it('that was never given goes back to the model', async () => {
    const cloud = [counting("plan = '{{value_9}}'"), counting("plan = '{{value_1}}'")];
    const { generate, groq } = await openShared({ files, cloud });
    expect((await generate('how many customers are on the Gold plan?')).rows).toEqual([[3]]);
    expect(groq.requests[1].prompt).toMatch(/placeholder that was not given/);
  });
});

describe('a question that needs a personal column', () => {
  it.each(['email of customers on the Gold plan', 'which plan is Ada Brook on?'])(
    'gets a clear word when there is no local model: %s',
    async (question) => {
      const { generate } = await openShared({ files, local: null });
      expect(await generate(question)).toMatchObject({
        status: 'unavailable',
        text: expect.stringMatching(/needs a personal column.*askbook model add/),
        sent: [],
      });
    },
  );

  it('is not one that only names their table, though a personal column is titled alike', async () => {
    const model = `cubes: [{ name: customers, sql_table: customers, dimensions: [{ name: who, title: Customer, sql: name, type: string, meta: { sensitivity: personal } }] }]`;
    const { generate } = await openShared({
      files: { ...files, 'askbook.yaml': 'version: 1', 'model/customers.yaml': model },
      cloud: ['SELECT count(*) FROM customers'],
    });
    expect(await generate('how many customers?')).toMatchObject({
      rows: [[5]],
      model: { where: 'cloud' },
    });
  });

  it('goes to the local model when the cloud one finds no column for it', async () => {
    const { generate } = await openShared({
      files,
      cloud: ['SELECT NULL'],
      local: [fenced("SELECT plan FROM customers WHERE email = 'zed@mail.example'")],
    });
    expect(await generate('which plan is zed@mail.example on?')).toMatchObject({
      code: 'not-in-data',
      text: expect.stringMatching(/zed@mail.example.*email column/),
      model: { where: 'local' },
    });
  });

  it('is asked in the cloud once the project says that the column is not personal', async () => {
    const model = `cubes: [{ name: customers, sql_table: customers, dimensions: [{ name: email, sql: email, type: string, meta: { sensitivity: none } }] }]`;
    const { generate, groq } = await openShared({
      files: { ...files, 'askbook.yaml': 'version: 1', 'model/customers.yaml': model },
      cloud: ['SELECT count(DISTINCT email) FROM customers'],
    });
    expect((await generate('how many different emails?')).rows).toEqual([[5]]);
    expect(groq.requests[0].prompt).toContain('customers (customer_id INT, email TEXT, plan');
  });
});

describe('what a local model sees of a result', () => {
  it.each([
    'SELECT plan, upper(email) AS shout FROM customers',
    "WITH t AS (SELECT plan, name || '!' AS x FROM customers) SELECT plan, x FROM t",
    'SELECT plan, remark FROM customers UNION ALL SELECT plan, email FROM customers',
    'SELECT plan, (SELECT d.email FROM customers d WHERE d.customer_id = customers.customer_id) FROM customers',
    'SELECT plan, c FROM customers c',
    'SELECT a, b FROM (SELECT plan, lower(name) FROM customers) t(a, b)',
  ])('has no personal value in %s', async (sql) => {
    const { generate, model } = await openShared({
      files: { ...files, 'askbook.yaml': 'prose: model' },
      env: { LLM_MODE: 'local' },
      local: ({ text }) => (text.includes('two sentences') ? 'Plans differ.' : fenced(sql)),
    });
    const answer = await generate('plan of customers');
    expect(answer.status, answer.text).toBe('answered');
    const shown = model.requests.at(-1).text;
    // Columns that a list of aliases renames cannot be traced, so the summary is the plain one.
    expect(shown).toMatch(sql.endsWith('t(a, b)') ? /^Write one/ : /Gold \| \(withheld\)/);
    expect(shown).not.toMatch(/mail\.example|Ada/i);
  });

  it('is capped as the project says, and the cloud model stays the one that answered', async () => {
    const { generate, model, groq } = await openShared({
      files: { 'askbook.yaml': 'prose: model\nproseLimits: { rows: 2 }' },
      cloud: ['SELECT title FROM books ORDER BY book_id'],
      local: ['Some books.'],
    });
    expect(await generate('titles of books')).toMatchObject({
      text: expect.stringMatching(/first 2 rows and 5 columns/),
      model: { where: 'cloud' },
    });
    expect(model.requests[0].text).toMatch(/Night Trains\nQuestion/);
    expect(groq.requests).toHaveLength(1);
  });
});

describe('the scanner', () => {
  it('masks a name that it has never met, and leaves the words that a model must read', async () => {
    const { generate, groq } = await openShared({ local: null });
    await generate('Did Priyanka sell Books in Europe on Sundays?');
    expect(groq.requests[0].prompt).toContain('Did {{name_1}} sell Books in Europe on Sundays?');
  });

  it('blocks a send when Presidio fails, says why, and is tried again', async () => {
    const statuses = [500, 200];
    const server = createServer(async (request, response) => {
      const { text } = await json(request);
      const start = Array.from(text).indexOf('x');
      response.writeHead(statuses.shift());
      response.end(JSON.stringify([{ entity_type: 'PERSON', start, end: start + 5, score: 0.85 }]));
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void server.close());
    const { generate, groq } = await openShared({
      cloud: [FAULTS.outage],
      local: null,
      env: { PRESIDIO_URL: `http://127.0.0.1:${server.address().port}` },
    });
    const question = '😀😀 how many books did xyzzy write?';
    expect(await generate(question)).toMatchObject({
      code: 'egress-refused',
      text: expect.stringMatching(/Presidio analyzer failed \(it answered with HTTP 500\)/),
      sent: [],
    });
    await generate(question);
    expect(groq.requests[0].prompt).toContain('books did {{name_1}} write?');
  });
});
