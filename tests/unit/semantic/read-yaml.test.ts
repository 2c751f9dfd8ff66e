import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { z } from 'zod';
import { readYaml } from '../../../kernel-lib/src/semantic/index.js';

const folder = await mkdtemp(join(tmpdir(), 'askbook-yaml-'));
afterAll(() => rm(folder, { recursive: true }));

const schema = z.strictObject({
  version: z.literal(1).optional(),
  name: z.string().optional(),
  row_cap: z.int().positive().optional(),
  engine: z.enum(['duckdb', 'postgres']).optional(),
  values: z.union([z.string(), z.array(z.string())]).optional(),
  rules: z.array(z.strictObject({ column: z.string(), value: z.string() })).optional(),
  aliases: z.record(z.string(), z.array(z.string())).optional(),
});

async function read(content) {
  const file = join(folder, 'file.yaml');
  await writeFile(file, content);
  return readYaml(file, schema);
}

test.each([
  ['', {}],
  ['# only a comment\n', {}],
  ['\uFEFFname: a\r\nrow_cap: 5\r\n', { name: 'a', row_cap: 5 }],
  ['name: a\rrow_cap: 5\r', { name: 'a', row_cap: 5 }],
  ['name:\nrules:\n', {}],
  ['version: "1"', { version: 1 }],
  ['values: 1.10', { values: '1.10' }],
  [
    'values: [1.10, 007, NO, 2026-01-01, True, 1e3, NULL, 12345678901234567890]',
    { values: ['1.10', '007', 'NO', '2026-01-01', 'True', '1e3', 'NULL', '12345678901234567890'] },
  ],
  ['aliases: { 1.10: [new], 007: [1] }', { aliases: { '1.10': ['new'], '007': ['1'] } }],
  ['row_cap: &n 010\nname: *n', { row_cap: 10, name: '010' }],
  [
    'rules:\n- &a { column: a, value: 1.10 }\n- <<: *a\n  column: b',
    {
      rules: [
        { column: 'a', value: '1.10' },
        { column: 'b', value: '1.10' },
      ],
    },
  ],
])('reads %j', async (content, expected) => {
  expect(await read(content)).toEqual(expected);
});

test.each([
  ['name: a\nrowcap: 5', /line 2: The key "rowcap".*Did you mean "row_cap"\?/],
  ['rules:\n- column: a\n  valeu: b', /line 3: .*Did you mean "value"\?/],
  ['zebra: 1', /The keys here are: version, name, row_cap/],
  ['name: a\nrules:\n- column: a', /line 3: "value" is missing/],
  ['\nrow_cap: many', /line 2: "row_cap" must be a number, but is "many"/],
  ['row_cap: -1', /line 1: "row_cap" is not valid/],
  ['engine: oracle', /cannot be "oracle"\. Use one of: duckdb, postgres/],
  ['values:\n- a\n- {b: c}', /line 3: An item of "values" must be text/],
  ['name: a\nname: b', /line 2: .*Keep one/],
  ['rules:\n\t- a', /line 2: .*Indent with spaces/],
  ['name: {CUBE}.id', /line 1: .*quote text/],
  ['\nname: *nothing', /line 2: An alias/],
  ['name: !env HOME', /line 1: This is not valid YAML/],
  ['```yaml\nname: a\n```', /line 1: .*Markdown fence/],
  ['name:\u00A0a\nrow_cap: 5', /line 1: .*no-break spaces/],
  ['- a', /The file must be a set of keys and values/],
  [Buffer.from('\nname: café', 'latin1'), /line 2: The file is not UTF-8/],
])('explains %j', async (content, message) => {
  await expect(read(content)).rejects.toMatchObject({
    problem: { code: 'bad-project' },
    message: expect.stringMatching(message),
  });
});

test('names a file that is not there', async () => {
  await expect(readYaml(join(folder, 'none.yaml'), schema)).rejects.toThrow(/none\.yaml.*ENOENT/);
});
