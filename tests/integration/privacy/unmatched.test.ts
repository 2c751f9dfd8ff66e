import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { fenced } from '../../support/bookshop.js';
import { writeDuckDb } from '../../support/duckdb-file.js';
import { openHybrid, placeholdersIn } from '../../support/groq-stand-in.js';
import { writeFolder } from '../../support/scratch-folder.js';
import { useSharedData } from '../../support/shared-data.js';

const SQL = `
CREATE TABLE patients (patient_id int PRIMARY KEY, full_name text, zip int, salary int,
  date_of_birth date, ward text, state text);
INSERT INTO patients VALUES
  (1, 'zqann zqlee', 94107, 73915, '1987-03-05', 'zqnorth', 'A'),
  (2, 'zqbob zqray', 10001, 50000, '1990-01-02', 'zqsouth', 'C');
COMMENT ON COLUMN patients.ward IS 'Once also zqclosed';
CREATE TABLE invoices AS SELECT range::int AS amount, 'INV-' || (7391000 + range) AS code,
  'zq' || translate(range::text, '0123456789', 'abcdefghij') || ' Trading' AS payer FROM range(25000);
CREATE VIEW roster AS SELECT ward, full_name AS who, salary * 12 AS yearly FROM patients;`;

const folder = writeFolder({});
const clinic = join(folder, 'clinic.duckdb');
beforeAll(() => writeDuckDb(clinic, SQL));
afterAll(() => rmSync(folder, { recursive: true }));
const openShared = useSharedData(openHybrid);
const openClinic = (options) => openShared({ db: [clinic], local: null, ...options });

const filling = (sql) => (request) => sql.replaceAll('?', placeholdersIn(request)[0]);

describe('what grounding did not match', () => {
  it('stays here when it may be a personal value', async () => {
    const { generate, groq } = await openClinic({ cloud: Array(8).fill('SELECT NULL') });
    for (const question of [
      'how many patients live in 94107?',
      'which ward has the one who earns 73,915?',
      'ward of patients from 1987-03-05',
      'which ward is zqlee in?',
    ])
      await generate(question);
    expect(groq.requests.length).toBeGreaterThanOrEqual(4);
    expect(groq.requests.map(({ body }) => body).join()).not.toMatch(/94107|915|1987|zq/);
  });

  it.each([
    ['amount of the invoice INV-7415876', "SELECT amount FROM invoices WHERE code = '?'", 24876],
    [
      'amount of invoices of zqceihg trading',
      "SELECT amount FROM invoices WHERE payer = '?'",
      24876,
    ],
    [
      'how many invoices have an amount over 24,990?',
      'SELECT count(*) FROM invoices WHERE amount > ?',
      9,
    ],
  ])('is masked and still answered: %s', async (question, sql, value) => {
    const { generate, groq } = await openClinic({ cloud: [filling(sql)] });
    const answer = await generate(question);
    expect(answer.rows, answer.text).toEqual([[value]]);
    expect(groq.requests[0].body).not.toMatch(/7415|zq|trading|990/i);
  });

  it('leaves small numbers, years, units and jargon for the model to read', async () => {
    const { generate, groq } = await openClinic();
    const question = 'stddev of the top 250 invoices over 99.95% or 1500ms in 2025';
    await generate(question);
    expect(groq.requests[0].prompt).toContain(question);
  });
});

it("sends neither a copied comment nor a column's values in its description", async () => {
  const model = `cubes: [{ name: patients, sql_table: patients, dimensions: [
    { name: ward, sql: ward, type: string, description: Once also zqclosed, meta: { traps: [Zqnorth is full.] } },
    { name: state, sql: state, type: string, description: 'A is a current stay, C a closed one.' }] }]`;
  const files = { 'askbook.yaml': 'version: 1', 'model/patients.yaml': model };
  const { generate, groq } = await openClinic({ files });
  await generate('patients by ward and state');
  expect(groq.requests[0].prompt).toMatch(/\}\} is a current stay, \{\{value_\d\}\} a closed one/);
  expect(groq.requests[0].prompt).toMatch(/\}\} is full/);
  expect(groq.requests[0].body).not.toMatch(/zq/i);
});

it.each([
  'SELECT count(*) AS in_? FROM patients WHERE ward = "?"',
  "SELECT count(*) AS ?_total FROM patients WHERE ward = '?'",
  "SELECT count(*) AS ? FROM patients WHERE ward = '?'",
  "**SQL:**\nSELECT count(*) FROM patients WHERE ward = '?';\nIt counts them.",
  "`SELECT count(*) FROM patients WHERE ward = '?'`",
  "```postgres\nSELECT count(*) FROM patients WHERE ward = '?'\n```",
])('understands the reply %j', async (sql) => {
  const { generate } = await openShared({
    files: { 'data/patients.csv': 'patient_id,ward\n1,North\n2,South\n' },
    cloud: [filling(sql)],
    local: null,
  });
  expect((await generate('how many patients are in the North ward?')).rows).toEqual([[1]]);
});

it.each(['roster', 'mine'])('withholds personal columns that %s renamed', async (name) => {
  const { generate, model, session } = await openHybrid({
    db: [clinic],
    files: { 'askbook.yaml': 'prose: model' },
    env: { LLM_MODE: 'local' },
    local: ({ text }) =>
      text.includes('two sentences') ? 'Wards.' : fenced(`SELECT ward, who, yearly FROM ${name}`),
  });
  await session.bindResult('mine', await session.run('sql', { sql: 'SELECT * FROM roster' }));
  const answer = await generate(`ward, who and yearly of ${name}`);
  expect(model.requests.at(-1).text, answer.text).toContain('zqnorth | (withheld) | (withheld)');
});
