import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { startTestKernel } from '../../support/kernel.js';

let kernel;
beforeAll(async () => {
  kernel = await startTestKernel({ files: { 'rates.ts': 'export const vat: number = 0.2;' } });
  await kernel.run(`const region = 'West', row = { name: 'Ada', size: 2 };
    async function* numbers() { yield 1; yield 2 }
    class Base { size = 1; grow(by: number) { return this.size + by } }
    enum Colour { Red, Green }
    interface Point { x: number }`);
});
afterAll(() => kernel.stop());

test.each([
  // The four faults of tslab's converter.
  ['({ region })', "{ region: 'West' }"],
  ['const { name: n } = row; n', "'Ada'"],
  ['await (Promise.resolve(3))', '3'],
  ['let sum = 0; for await (const n of numbers()) sum += n; sum', '3'],
  // Their relatives.
  ['let m; ({ name: m } = row); m', "'Ada'"],
  ['const { size, name: { length } } = row; size + length', '5'],
  [
    '[row].map(({ name: key, size = 0 }) => ({ key, size, region }))',
    "[ { key: 'Ada', size: 2, region: 'West' } ]",
  ],
  ['await [1].at(0) + await `2` + await -1 + await (await (4))', "'12-14'"],
  ['await(5)', '5'],
  ['null', 'null'],
  ['export const pasted = 5; pasted', '5'],
  [
    'let i = 0, j; i++; ++i; [j] = [i--]; for (const i of [9]) j += i; var { x = i, ...others } = { x: undefined, y: j }; [i, x, others]',
    '[ 1, 1, { y: 11 } ]',
  ],
  ['const twice = (n) => (n ? 2 + twice(n - 1) : 0); [twice.name, twice(2)]', "[ 'twice', 4 ]"],
  ['const point: Point = { x: 1 }; point', '{ x: 1 }'],
  [
    'class Child extends Base { grow(by) { return super.grow(by) * 2 } }; new Child().grow(Colour.Green)',
    '4',
  ],
  ['{ a: 1, region }', "{ a: 1, region: 'West' }"],
  ['[3, 1].toSorted((a, b) => a - b)', '[ 1, 3 ]'],
  ["import { basename } from 'node:path'; basename('a/b')", "'b'"],
  ["(await import('node:path')).extname('a.csv')", "'.csv'"],
  ["import { vat } from './rates'; vat", '0.2'],
  ['const seven = 7, model = 4; seven\n%model;', '3'],
  ['`a\n%sql b`', "'a\\n%sql b'"],
])('%s', async (code, expected) => {
  expect((await kernel.run(code)).text).toBe(expected);
});

test('a function sees what a later cell does to its variables', async () => {
  await kernel.run(
    'let limit = 1, { step } = { step: 1 }; const read = () => ({ limit, step }); function bump() { return ++limit }',
  );
  expect((await kernel.run('limit = 5; bump(); read()')).text).toBe('{ limit: 6, step: 1 }');
  await kernel.run('let limit = 10, step = 2');
  expect((await kernel.run('read()')).text).toBe('{ limit: 10, step: 2 }');
});

test('a function calls the latest version of another, and is still hoisted', async () => {
  const first =
    'const early = outer(); function outer() { return inner() } function inner() { return 1 }; early';
  expect((await kernel.run(first)).text).toBe('1');
  expect((await kernel.run('function inner() { return 2 }; outer()')).text).toBe('2');
});

test("a cell can be a module, with tslab's tag", async () => {
  await kernel.run('/** @module shared */\nexport const eight = 8;');
  expect((await kernel.run("import { eight } from './shared'; eight")).text).toBe('8');
});

test('an import lasts, and can be repeated or replaced', async () => {
  const code =
    "import os, { EOL as end } from 'node:os'; import * as path from 'node:path'; import { sep } from 'node:path'";
  await kernel.run(code);
  await kernel.run(code);
  expect((await kernel.run('[os.EOL === end, path.sep === sep]')).text).toBe('[ true, true ]');
  await kernel.run('const sep = 1');
  expect((await kernel.run('sep')).text).toBe('1');
});

test('a type error stops the cell, and gives the place as typed', async () => {
  const cell = await kernel.run('%help\nconsole.log(1);\nconst v = { region }; await v; v.nope');
  expect(cell.error).toMatch(/^TypeScriptError: Line 3, column 34: Property 'nope' does not exist/);
  expect(cell.stdout).toBe('');
});

test('a thrown error shows no frames of the kernel, and keeps what was assigned', async () => {
  const { reply } = await kernel.run(
    "const early = 1; function fail() { throw new RangeError('too far') }\nawait fail()",
  );
  expect(reply.traceback).toEqual(['RangeError: too far', '    at fail (in a cell)']);
  expect((await kernel.run('early')).text).toBe('1');
  expect((await kernel.run("throw 'text'")).error).toBe("Uncaught: 'text'");
});

test('a module that appears after a failed import is found', async () => {
  const code = "import { late } from './lib/late'; late";
  expect((await kernel.run(code)).error).toContain('Cannot find module');
  mkdirSync(join(kernel.folder, 'lib'));
  writeFileSync(join(kernel.folder, 'lib/late.ts'), 'export const late = 9;');
  expect((await kernel.run(code)).text).toBe('9');
});

test('completion counts code points, and inspection gives types', async () => {
  expect(await kernel.complete("'😀😀'; row.na| + 1")).toMatchObject({
    matches: ['name'],
    cursor_start: 10,
    cursor_end: 12,
  });
  const inspect = async (code) =>
    (await kernel.request('inspect_request', { code, cursor_pos: code.length })).data['text/plain'];
  expect(await inspect('row.size')).toContain('size: number');
  expect(await inspect('ask(')).toMatch(/question: string[^]*Answer a question/);
});
