import { expect, test } from 'vitest';
import { askbook } from '../../support/command-line.js';
import { openComm } from '../../support/comm.js';
import { expectNextQuestion, makeShop } from './shop.js';

const MEGABYTE = 1_000_000;
const TOO_LONG = /at most 2000 characters.*For example/s;
const filled = (piece) => `revenue ${piece.repeat(MEGABYTE / piece.length)}?`;
/** Each would keep a careless pattern busy for minutes. */
const PIECES = ['by region ', 'a', ' ', '(', '"', '\\\n', 'postgres://u:', 'a:b@', '--x '];

test('a kernel refuses a megabyte of any kind, and repeats none of it', async () => {
  const shop = await makeShop();
  const kernel = await shop.startKernel();
  await expectNextQuestion(kernel);
  const before = shop.snapshot();
  for (const piece of PIECES) {
    const { error } = await kernel.run(`%ask ${filled(piece)}`);
    expect(error, piece).toMatch(TOO_LONG);
    expect(error.length).toBeLessThan(500);
    expect((await kernel.complete(`%ask ${filled(piece)}`)).status).toBe('ok');
  }
  const comm = await openComm(kernel);
  expect((await comm.run('ask', { question: filled('a') })).answer.text).toMatch(TOO_LONG);
  expect(shop.snapshot()).toEqual(before);
  await expectNextQuestion(kernel);
});

test('so does every operation that takes text', async () => {
  const session = (await makeShop()).open();
  const text = filled('by region ');
  for (const { name, argument } of session.operations.filter((each) => each.argument.key)) {
    const input = { [argument.key]: argument.form === 'words' ? [text] : text };
    const { status, code, text: said } = await session.run(name, input);
    expect.soft([name, status, code], said.slice(0, 200)).not.toContain('internal');
    expect.soft(said.length, name).toBeLessThan(10_000);
  }
  expect((await session.run('ask', { question: 'revenue' })).rows).toEqual([[700]]);
});

test('the command line refuses as much as a system lets through', async () => {
  const { folder: cwd, env } = await makeShop();
  const words = Array(process.platform === 'linux' ? 100 : 3).fill('revenue '.repeat(1250));
  const { code, stderr } = await askbook(['ask', ...words], { cwd, env });
  expect([code, stderr]).toEqual([2, expect.stringMatching(TOO_LONG)]);
});
