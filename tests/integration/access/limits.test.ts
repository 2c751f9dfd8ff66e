import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { openSession } from '../../../kernel-lib/src/session/index.js';
import { fenced } from '../../support/bookshop.js';
import { openTeam, stored } from './team.js';

const SQL = `
CREATE TYPE area AS ENUM ('Northeast', 'Southeast');
CREATE TABLE sales (id int PRIMARY KEY, area area, shop text, email text, amount int, cost int, app text);
INSERT INTO sales VALUES (1, 'Northeast', 'Alder', 'ann@a.org', 10, 7, 'v2'), (2, 'Northeast', 'Birch', 'bo@b.org', 20, 8, 'v1'),
  (3, 'Southeast', 'Cypress', 'cy@c.org', 400, 9, 'v2');
CREATE TABLE payroll (id int, salary int); INSERT INTO payroll VALUES (1, 5000);
CREATE VIEW contacts AS SELECT area, email, email AS address FROM sales;
CREATE VIEW mailing AS SELECT area, email, cost FROM sales;`;
const ROLE = `    operations: [query, browse, sql]
    tables: [sales, contacts, mailing]
    trustedViews: [mailing]
    rows:
      sales: { area: { attribute: area } }
      contacts: all
      mailing: { area: { attribute: area } }
    masks: { sales.email: email }
    hiddenColumns: [sales.cost, sales.app]
`;
const policies = (role = ROLE) => ({
  'policies.yaml': `version: 1
roles:
  lead:
${role}  boss: { operations: all, tables: all }
  nobody: {}
users:
  nora: { role: lead, attributes: { area: Northeast } }
  ned: { role: lead, attributes: { area: Northeast } }
  sam: { role: lead, attributes: { area: Southeast } }
  boss: { role: boss }
  guest: { role: nobody }
`,
});
const refusal = { status: 'refused', code: 'not-permitted' };
const open = (files = policies(), options = {}) => openTeam(files, { sql: SQL, ...options });

describe('what a role may not see', () => {
  it('is absent from listings, and from views', async () => {
    const { run, sql, names } = (await open()).as('nora');
    expect((await run('tables', {})).rows.map(([name]) => name).sort()).toEqual([
      'mailing',
      'sales',
    ]);
    const seen = [
      await run('describe', { table: 'sales' }),
      await run('catalog', {}),
      await sql('SHOW TABLES'),
      await names(),
    ];
    expect(JSON.stringify(seen)).not.toMatch(/Southeast|cost|payroll|contacts/);
    expect((await sql('SELECT * FROM mailing ORDER BY 2')).rows).toEqual([
      ['Northeast', 'a***@a.org'],
      ['Northeast', 'b***@b.org'],
    ]);
    expect((await sql('SELECT address FROM contacts')).code).toBe('unknown-table');
    expect(JSON.stringify((await sql('SUMMARIZE sales')).rows)).not.toMatch(/400|Cypress|ann@/);
    expect(await sql('EXPLAIN ANALYZE SELECT * FROM sales')).toMatchObject(refusal);
    expect(await sql("SELECT sum(amount) FROM sales WHERE area = 'Southeast'")).toMatchObject(
      refusal,
    );
  });

  it('is refused when asked for in words', async () => {
    const { host, policies: users } = await open();
    const ask = (user, question) => {
      const session = host.openSession(users.principal(user));
      return session.run('ask', { question }).finally(() => session.close());
    };
    for (const question of [
      'average cost of sales',
      'average salary',
      'list the payroll',
      'total amount in the Southeast',
      'total amount in southeast',
      'total amount for Cypress',
    ]) {
      expect.soft((await ask('boss', question)).status, question).toBe('answered');
      expect.soft(await ask('nora', question), question).toMatchObject(refusal);
    }
  });

  it("never reaches a model's prompt, and a model's SQL is held to the role", async () => {
    const replies = [fenced('SELECT sum(amount) FROM sales')];
    const { as, model } = await open(policies(), { replies });
    const answer = await as('nora').run('ask', { question: 'total amount', generate: true });
    expect(answer).toMatchObject({ trust: 'generated', rows: [[30]] });
    expect(model.requests.map(({ text }) => text).join()).not.toMatch(
      /Southeast|Cypress|ann@|payroll|cost/,
    );
  });

  it("keeps the project's scope, though its column is hidden", async () => {
    const settings = 'version: 1\ndb: data.duckdb\nscope: [{ column: app, equals: v2 }]\n';
    const { as } = await open({ ...policies(), 'askbook.yaml': settings });
    expect((await as('nora').sql('SELECT id FROM sales')).rows).toEqual([[1]]);
  });

  it('includes the rows that a load left out, and the notes on them', async () => {
    const { as } = await openTeam({
      'data/sales.csv': `area,amount\n${'Northeast,1\n'.repeat(30)}Southeast,400\nSoutheast,secret\n`,
      ...policies(
        '    operations: [sql]\n    tables: all\n    rows: { sales: { area: { attribute: area } } }\n',
      ),
    });
    const own = await as('nora').sql('SELECT sum(amount) FROM sales');
    expect(own.rows).toEqual([[30]]);
    expect(own.notices.join()).toMatch(/Filtered for the role lead.*needs care/);
    expect(JSON.stringify(own)).not.toContain('secret');
    expect((await as('nora').sql('SELECT * FROM left_out.sales')).code).toBe('unknown-table');
    expect((await as('boss').sql('SELECT * FROM left_out.sales')).rows.flat()).toContain('secret');
  });

  it('holds across a database and a file beside it', async () => {
    const { as } = await open({
      'askbook.yaml': 'version: 1\ndb: [data.duckdb, notes.csv]\n',
      'notes.csv': 'sale_id,note\n1,mine\n3,theirs\n',
      ...policies(`    operations: [sql]
    tables: [notes]
    rows:
      sales: { area: { attribute: area } }
      notes: { sale_id: { in: sales.id } }
`),
    });
    expect((await as('nora').sql('SELECT note FROM notes')).rows).toEqual([['mine']]);
    expect((await as('nora').sql('SELECT * FROM sales')).code).toBe('unknown-table');
  });
});

describe('a rule that does not fit the data', () => {
  it.each([
    ['sales.email', 'sales.emial', 'line 11: sales has no column emial'],
    ['sales.email', 'sale.email', 'line 11: The data has no table sale'],
    ['sales.email', 'sales.amount', 'line 11: amount is not text'],
    ['sales.cost', 'sales.costs', 'line 12: sales has no column costs'],
    ['sales: { area', 'sale: { area', 'line 8: The data has no table sale'],
    ['sales: { area', 'sales: { aera', 'line 8: sales has no column aera'],
    [
      'contacts: all',
      'contacts: { email: { in: payroll.id } }',
      'line 9: payroll has no entry under rows',
    ],
    [
      'contacts: all',
      'contacts: { email: { in: contacts.email } }',
      'line 9: contacts and contacts are filtered by each other',
    ],
  ])('%s as %s gives the role nothing, and fails validation', async (right, wrong, message) => {
    const { as } = await open(policies(ROLE.replace(right, wrong)));
    const answer = await as('nora').sql('SELECT * FROM sales');
    expect(answer).toMatchObject({ code: 'bad-project', rows: [] });
    expect(answer.text).toContain(`policies.yaml, ${message}`);
    const { status, rows } = await as('boss').run('validate', {});
    expect(status).toBe('failed');
    expect(rows[0].join()).toContain(message.replace(/^line \d+: /, ''));
  });

  it('fails closed on a member, and validation names what a role lacks', async () => {
    const { as } = await open(policies(`${ROLE}    hiddenMembers: [sales.amuont]\n`));
    expect((await as('nora').ask('total amount')).text).toContain('line 13: The model has no');
    const sound = await (await open()).as('boss').run('validate', {});
    expect(sound.text).toContain('Every role in policies.yaml fits the data');
    expect(sound.notices.join()).toContain('contacts shows a limited table');
  });
});

describe('operations', () => {
  it('are denied by default', async () => {
    const { as, options, cwd } = await open();
    expect(as('guest').operations).toEqual([]);
    expect(await as('guest').ask('total amount')).toMatchObject(refusal);
    const alone = openSession({ ...options, as: 'nora', notebookFolder: cwd });
    for (const [name, input] of [
      ['connect', { sources: ['data.duckdb'] }],
      ['load', {}],
      ['init', {}],
      ['import', {}],
      ['seed', {}],
      ['model', {}],
      ['validate', {}],
      ['grants', {}],
      ['report', {}],
      ['export', {}],
      ['pin', { pins: [] }],
      ['verify', { sql: 'SELECT 1', question: 'one' }],
    ])
      expect(await alone.run(name, input), name).toMatchObject(refusal);
    await alone.close();
    expect(await as('boss').run('connect', { sources: ['data.duckdb'] })).toMatchObject(refusal);
  });

  it('let no edited pin run SQL for a role without it', async () => {
    const role = ROLE.replace('[query, browse, sql]', '[ask, pin]');
    const { options, cwd } = await open(policies(role), {
      replies: [fenced('SELECT sum(amount) FROM sales')],
    });
    const ask = async (as, input) => {
      const session = openSession({ ...options, as, notebookFolder: cwd });
      return session
        .run('ask', { question: 'total amount', ...input })
        .finally(() => session.close());
    };
    expect((await ask(undefined, { generate: true })).rows).toEqual([[430]]);
    const file = join(cwd, 'askbook.pins.yaml');
    writeFileSync(file, readFileSync(file, 'utf8').replace(/^ *generate: true\n/m, ''));
    expect(await ask(undefined)).toMatchObject({ trust: 'generated', rows: [[430]] });
    expect(await ask('nora')).toMatchObject(refusal);
  });
});

describe('sessions on one host', () => {
  it('keep rows, results and conversations apart when they run at once', async () => {
    const { as } = await open();
    const [nora, ned, sam] = ['nora', 'ned', 'sam'].map(as);
    const totals = await Promise.all(
      [nora, sam, ned, as('boss')].map(({ ask }) => ask('total amount')),
    );
    expect(totals.map(({ rows }) => rows[0][0])).toEqual([30, 400, 30, 430]);

    for (const user of [nora, sam])
      await user.bindResult('mine', await user.sql('SELECT shop FROM sales'));
    expect((await sam.sql('SELECT * FROM mine')).rows).toEqual([['Cypress']]);
    expect((await nora.sql('SELECT count(*) FROM mine')).rows).toEqual([[2]]);
    for (const other of [ned, as('boss')]) {
      expect((await other.sql('SELECT * FROM mine')).code).toBe('unknown-table');
      expect(JSON.stringify((await other.run('tables', {})).rows)).not.toContain('mine');
    }
    await nora.ask('total amount for Alder');
    expect((await ned.ask('and by shop')).rows).toHaveLength(2);
    await nora.close();
    expect((await sam.sql('SELECT * FROM mine')).rows).toEqual([['Cypress']]);
  });

  it("run another user's stored answer only as one's own", async () => {
    const { as } = await open();
    const answer = await as('sam').sql('SELECT shop FROM sales ORDER BY 1');
    const asked = await as('nora').run('reopen', { ...stored(answer), rows: true });
    expect(asked).toMatchObject({ code: 'other-connection', rows: [] });
    const agreed = { ...stored(answer), rows: true, agreedTo: asked.origin.connection.id };
    expect((await as('nora').run('reopen', agreed)).rows).toEqual([['Alder'], ['Birch']]);
  });
});
