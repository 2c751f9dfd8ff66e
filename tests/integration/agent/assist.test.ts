import { afterAll, describe, expect, test } from 'vitest';
import { openBookshop } from '../../support/bookshop.js';
import { openExample } from '../../support/search-routing.js';
import { useSharedData } from '../../support/shared-data.js';

const openShared = useSharedData(openBookshop);

const records = ({ columns, rows }) =>
  rows.map((row) => Object.fromEntries(columns.map(({ name }, at) => [name, row[at]])));

describe.each(['retail', 'vpn', 'bare tables'])('on %s, with no model', (name) => {
  const example = name.includes(' ') ? undefined : openExample(name);
  afterAll(() => example?.close());
  const open = async () => example ?? (await openShared()).session;

  test('every suggestion and each of its follow-ups is answered', async () => {
    const session = await open();
    const answered = async (question) => {
      const { status, text } = await session.run('ask', { question });
      expect(status, `${question}: ${text}`).toBe('answered');
    };
    const { choices } = await session.run('suggest', {});
    expect(choices.length).toBeGreaterThanOrEqual(4);
    let followed = 0;
    for (const first of choices) {
      await answered(first);
      const next = await session.run('suggest', {});
      for (const followUp of next.question ? next.choices : []) {
        await answered(first);
        await answered(followUp);
        followed++;
      }
    }
    expect(followed).toBeGreaterThanOrEqual(choices.length);
  });

  test("the catalog's question for each metric and table is understood", async () => {
    const session = await open();
    const entries = records(await session.run('catalog', {})).filter(({ parent }) => !parent);
    expect(entries.length).toBeGreaterThan(0);
    for (const { question } of entries) {
      const { status, text } = await session.run('ask', { question });
      expect(status, `${question}: ${text}`).toMatch(/answered|clarify/);
    }
  });
});

test('completion finds names and values, whatever their case and accents', async () => {
  const { session } = await openShared();
  const complete = async (text) => records(await session.run('complete', { text }));
  expect(await complete('sales of cafe n')).toEqual([
    { text: 'Café Noir', kind: 'title', typed: 'cafe n' },
  ]);
  expect(await complete('books by gen')).toEqual([
    { text: 'genre', kind: 'dimension', typed: 'gen' },
  ]);
  expect(await complete('books by ')).toEqual([]);
});

test('completion offers no personal value: marked, named, derived or an address', async () => {
  const dimension = (name, sql, more = '') =>
    `      - { name: ${name}, sql: "${sql}", type: string${more} }`;
  const { session } = await openBookshop({
    files: {
      'askbook.yaml': 'version: 1\n',
      'data/accounts.csv': 'handle,last_name,note,plan\nZora77,Zimmer,zed@x.test,Zinc\n',
      'model/accounts.yaml': [
        'cubes:\n  - name: accounts\n    sql_table: accounts\n    dimensions:',
        dimension('handle', 'handle', ', meta: { sensitivity: personal }'),
        dimension('shout', 'upper({handle})'),
        dimension('tag', "{shout} || '!'"),
        ...['last_name', 'note', 'plan'].map((name) => dimension(name, name)),
      ].join('\n'),
    },
  });
  const offered = [];
  for (const text of ['zo', 'zi', 'ze']) {
    const answer = await session.run('complete', { text });
    expect(answer.status, answer.text).toBe('answered');
    offered.push(...records(answer).map((each) => each.text));
  }
  expect(offered).toEqual(['Zinc']);
});

test('the catalog averages an amount whose name ends as an id does', async () => {
  const files = { 'data/bills.csv': 'amount_paid,desk_id\n1.5,1\n2.5,1\n' };
  const entries = records(await (await openBookshop({ files })).session.run('catalog', {}));
  const questionOf = (column) => entries.find(({ name }) => name === column).question;
  expect(questionOf('amount_paid')).toBe('Show average amount paid');
  expect(questionOf('desk_id')).not.toContain('average');
});
