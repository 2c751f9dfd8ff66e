import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { frameOf } from '../../../kernel-lib/src/agent/index.js';
import { openSession } from '../../../kernel-lib/src/session/index.js';
import { databaseFolder, hasSharedData, readQuestions } from '../../support/benchmark-data.js';
import { openBookshop } from '../../support/bookshop.js';
import { scratchFolder } from '../../support/scratch-folder.js';
import { openExample, routeOf } from '../../support/search-routing.js';
import { useSharedData } from '../../support/shared-data.js';
import { ROUTING_CASES } from './routing-cases.js';

const openShared = useSharedData(openBookshop);
const examples = { retail: openExample('retail'), vpn: openExample('vpn') };
afterAll(() => Promise.all(Object.values(examples).map((session) => session.close())));
const open = async (name) => examples[name] ?? (await openShared()).session;

function closing(session) {
  onTestFinished(() => session.close());
  return session;
}

test.each(Object.keys(ROUTING_CASES))('routes the questions on %s', async (name) => {
  const session = await open(name);
  const astray = [];
  for (const [wanted, questions] of Object.entries(ROUTING_CASES[name])) {
    for (const question of questions) {
      const went = await routeOf(session, question);
      if (went !== wanted) astray.push(`${question} → ${went}, not ${wanted}`);
    }
  }
  expect(astray).toEqual([]);
});

test("gives the project's own definition and its formula", async () => {
  const question = 'What does connection success rate mean?';
  const answer = await (await open('vpn')).run('ask', { question });
  expect(answer).toMatchObject({ status: 'answered', sql: null, model: null, sent: [] });
  expect(answer.text).toContain('The share of attempts that succeeded, of those that the user did');
  expect(answer.reading[0].value).toContain('USER_CANCELLED');
});

test('does not pass an inferred column off as defined', async () => {
  const answer = await (await openShared()).ask('what does genre mean?');
  expect(answer.text).toContain('No person has defined it');
  expect(answer.text).toContain('search the web for what genre means');
});

describe('with no data', () => {
  const bare = () => closing(openSession({ cwd: scratchFolder(), model: 'none' }));

  test('a question for the web says how to set search up', async () => {
    const answer = await bare().run('ask', { question: 'what does VPN error 809 mean?' });
    expect(answer).toMatchObject({ status: 'unavailable', code: 'no-search', sent: [] });
    expect(answer.text).toMatch(/no web search is configured.*SEARXNG_URL/);
  });

  test.each(['what is our churn?', 'what is the failure rate for error 809?', 'revenue by month'])(
    '%s asks for data',
    async (question) => expect((await bare().run('ask', { question })).code).toBe('not-connected'),
  );
});

test.skipIf(!hasSharedData)('no question of the public sets leaves the data', async () => {
  const session = closing(openSession({ model: 'none' }));
  const astray = [];
  for (const set of ['defog', 'acme', 'spider']) {
    let connected;
    // A question with no frame never reaches the router's second look.
    for (const { db, question } of readQuestions(set).filter((each) => frameOf(each.question))) {
      if (db !== connected) await session.run('connect', { sources: [databaseFolder(set, db)] });
      connected = db;
      if ((await routeOf(session, question)) !== 'data') astray.push(question);
    }
  }
  expect(astray).toEqual([]);
});
