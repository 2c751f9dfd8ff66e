import { expect } from 'vitest';
import { makeShop } from './shop.js';
import { writeDuckDb } from '../../support/duckdb-file.js';

/** Where each write below is stopped. Each goes past it. */
export const PART = 4096;

export const NOTES = `# ${'A note that the team wants to keep. '.repeat(150)}\n`;
const many = (count, make) => Array.from({ length: count }, (_, at) => make(at));
const check = (id) => `{ name: ${id}, kind: nulls, table: orders, column: region, red: 5% }`;
const QUESTION = { question: 'what is the answer?', sql: 'SELECT 42 AS answer' };

export async function shopToWriteIn(parent = undefined) {
  const cells = [{ cell_type: 'markdown', metadata: {}, source: `Revenue is up.\n${NOTES}` }];
  const files = {
    'checks.yaml': `${NOTES}checks:\n${many(20, (at) => `  - ${check(`gap_${at}`)}\n`).join('')}`,
    'verified.yaml': `${NOTES}verified: []\n`,
    'weekly.html': NOTES,
    'weekly.ipynb': JSON.stringify({ nbformat: 4, nbformat_minor: 5, metadata: {}, cells }),
  };
  return makeShop(files, parent);
}

export async function answered(session, name, input) {
  const answer = await session.run(name, input);
  expect(answer.status, answer.text).toBe('answered');
  return answer;
}

/** Each kind of write: its command, the same as an operation, and what shows that it is whole. */
export const WRITES = [
  {
    kind: 'a check run',
    command: ['check', '--save-as', 'release'],
    operation: ['check', { saveAs: 'release' }],
    prepare: (shop) => answered(shop.open(), 'check', { saveAs: 'release' }),
    verify: (shop) => answered(shop.open(), 'report', { baseline: 'release' }),
  },
  {
    kind: 'checks.yaml',
    command: ['check', '--save', check('added')],
    operation: ['check', { save: true, checks: check('added') }],
    verify: (shop) => answered(shop.open(), 'check', { checks: 'added gap_19' }),
  },
  {
    kind: 'verified.yaml',
    command: ['verify', '--question', QUESTION.question, QUESTION.sql],
    operation: ['verify', QUESTION],
    async verify(shop) {
      const answer = await answered(shop.open(), 'ask', { question: QUESTION.question });
      expect(answer).toMatchObject({ trust: 'curated', rows: [[42]] });
    },
  },
  {
    kind: 'a new project',
    command: ['init', '--db', 'wide.duckdb', 'made'],
    operation: ['init', { folder: 'made' }],
    options: { db: ['wide.duckdb'] },
    prepare: (shop) =>
      writeDuckDb(
        shop.path('wide.duckdb'),
        `CREATE TABLE narrow AS SELECT 1 AS id;
         CREATE TABLE wide AS SELECT ${many(30, (at) => `${at}.5 AS amount_${at}`).join()}`,
      ),
    async verify(shop) {
      const { rows } = await answered(shop.open({ project: 'made' }), 'sql', {
        sql: 'SELECT amount_29 FROM wide',
      });
      expect(shop.read('made/model/wide.yaml')).toContain('amount_29');
      await answered(shop.open({ project: 'made' }), 'validate', {});
      expect(rows).toEqual([[29.5]]);
    },
  },
  {
    kind: 'a report',
    command: ['export', 'weekly.ipynb'],
    operation: ['export', { notebook: ['weekly.ipynb'] }],
    verify: (shop) => expect(shop.read('weekly.html')).toMatch(/Revenue is up[^]*<\/html>/),
  },
];
