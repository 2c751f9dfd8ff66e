import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { findMember, loadModel, parseCubes } from '../../../kernel-lib/src/semantic/index.js';
import { hasSharedData, sharedData } from '../../support/benchmark-data.js';
import { scratchFolder } from '../../support/scratch-folder.js';

const cube = (name, body = '') => `cubes:\n  - name: ${name}\n    sql_table: ${name}\n${body}`;
/** The members start on line 5. */
const withMembers = (kind, ...members) =>
  cube('t', `    ${kind}:\n${members.map((member) => `      - { ${member} }\n`).join('')}`);

test('reads every visible YAML file under model/', async () => {
  const folder = scratchFolder({
    'model/a.yml': cube('a'),
    'model/deep/b.YAML': cube('b'),
    'model/empty.yaml': '',
    'model/notes.md': '# notes',
    'model/.ipynb_checkpoints/a-checkpoint.yml': cube('a'),
    'askbook.yaml': 'other: true',
  });
  expect((await loadModel(folder)).cubes.map(({ name }) => name)).toEqual(['a', 'b']);
  expect(await loadModel(scratchFolder())).toEqual({ cubes: [] });
});

test('names both files when a cube is defined twice', async () => {
  const folder = scratchFolder({ 'model/a.yaml': cube('a'), 'model/b.yaml': cube('A') });
  await expect(loadModel(folder)).rejects.toThrow(
    /b\.yaml, line 2: A is already .*a\.yaml, line 2/,
  );
});

test("reads Askbook's additions, and passes over what cannot change a number", async () => {
  const model = await parseCubes(`
cubes:
  - name: releases
    sql_table: releases
    refresh_key: { every: 1 hour }
    pre_aggregations: [{ name: main }]
    meta: { owner: platform, synonyms: builds }
    dimensions:
      - { name: release_name, sql: '{CUBE}."Name"', type: string, meta: { aliases: { 1.10: [ten], NO: Norway }, sensitivity: personal } }
      - { name: shipped, sql: shipped, type: time }
      - { name: size, type: string, case: { when: [{ sql: mb > 9, label: "it's big" }], else: { label: 0 } } }
    measures:
      - { name: p95, sql: mb, type: number, drill_members: [size], meta: { percentile: 0.95, unit: MB } }
      - { name: odd, type: number, meta: { reference_sql: SELECT 1 AS odd } }
      - { name: scaled, sql: '100.0 * {p95}', type: number, format: percent }
      - { name: fraction, sql: '{p95} / 100', type: number, format: percent }
  - name: drafts
    extends: releases
    sql: SELECT * FROM drafts
    dimensions:
      - { name: edited, sql: edited, type: time }
views: [{ name: all }]`);
  const [releases, drafts] = model.cubes;
  expect(releases).toMatchObject({
    synonyms: ['builds'],
    timeDimension: 'releases.shipped',
    labelDimension: 'releases.release_name',
  });
  expect(drafts.timeDimension).toBeUndefined();
  expect(drafts.from).toEqual({ select: 'SELECT * FROM drafts' });
  expect(releases.dimensions[0]).toMatchObject({
    column: 'Name',
    personal: true,
    aliases: { '1.10': ['ten'], NO: ['Norway'] },
    location: { line: 9 },
  });
  expect(findMember(model, 'drafts.size').sql).toMatch(
    /^CASE WHEN mb > 9\sTHEN 'it''s big' ELSE '0' END$/,
  );
  expect(releases.measures).toMatchObject([
    { type: 'percentile', percentile: 0.95, unit: 'MB' },
    { type: 'reference', sql: 'SELECT 1 AS odd' },
    { format: undefined, unit: '%' },
    { format: 'percent' },
  ]);
});

const sum = 'name: total, type: sum, sql: x';
test.each([
  [
    withMembers('measures', `${sum}, rolling_window: { trailing: 7 day }`),
    /line 5: The key "rolling_window" is not supported/,
  ],
  [withMembers('measures', `${sum}, filter: []`), /line 5: .*Did you mean "filters"\?/],
  [
    withMembers('measures', 'name: a, type: running_total, sql: x'),
    /line 5: "type" cannot be "running_total"/,
  ],
  [withMembers('measures', 'name: a, type: sum'), /line 5: The measure a has no "sql"/],
  [withMembers('measures', sum, sum), /line 6: total is already defined/],
  [
    withMembers('measures', sum, "name: a, type: number, sql: '{totl} / 2'"),
    /line 6: \{totl\} .*Did you mean total\?/,
  ],
  [
    withMembers('measures', sum, "name: a, type: avg, sql: '{total}'"),
    /line 6: .*as if each row had one/,
  ],
  [
    withMembers('measures', sum, "name: a, type: number, sql: '{total} / sum(x) OVER ()'"),
    /line 6: .*window function/,
  ],
  [
    withMembers(
      'measures',
      "name: a, type: number, sql: '{b}'",
      "name: b, type: number, sql: '{a} + 1'",
    ),
    /line 5: t\.a is defined by itself/,
  ],
  [withMembers('measures', `${sum}, meta: { percentile: 0.5 }`), /line 5: .*type: number/],
  [
    withMembers('dimensions', 'name: a, type: string, sql: a, meta: { sensitivty: personal }'),
    /line 5: .*Did you mean "sensitivity"\?/,
  ],
  [
    withMembers('dimensions', 'name: a, type: string, sql: a, sub_query: true'),
    /line 5: The key "sub_query"/,
  ],
  [withMembers('dimensions', 'name: a b, type: string, sql: a'), /line 5: .*only letters/],
  [withMembers('segments', 'name: a, sql: "a = 1) OR (true"'), /line 5: .*without its partner/],
  [
    withMembers('segments', 'name: a, sql: "{SECURITY_CONTEXT.id.filter(x)}"'),
    /line 5: .*context variables/,
  ],
  [
    withMembers('joins', 'name: u, sql: a = b, relationship: many_to_one'),
    /line 5: t joins u, which is not a cube/,
  ],
  [cube('t', '    access_policy: []'), /line 4: The key "access_policy"/],
  [cube('t', '    extends: t'), /line 2: t extends itself/],
  [cube('t', '    meta: { time_dimension: made }'), /line 2: The time_dimension of t/],
  ['cubes:\n  - name: t', /line 2: .*"sql_table" or "sql"/],
])('refuses %s', async (text, message) => {
  await expect(parseCubes(text)).rejects.toMatchObject({
    problem: { code: 'bad-project' },
    message: expect.stringMatching(message),
  });
});

describe.skipIf(!hasSharedData)("Cube's own files", () => {
  const read = (name) => readFileSync(join(sharedData, 'evals/semantic-models', name), 'utf8');

  test('a plain model loads', async () => {
    const { cubes } = await parseCubes(read('cube-fixtures/ecom.yml'));
    expect(cubes.map(({ name }) => name)).toEqual(['orders', 'customers', 'countries']);
  });

  test('one with a templated table name loads once that is written out', async () => {
    const text = read('cube-lkml2cube/orders.yml');
    await expect(parseCubes(text)).rejects.toThrow(/template/);
    const { cubes } = await parseCubes(text.replaceAll(/\{\{.*?\}\}\./g, ''));
    expect(cubes[0].measures.map(({ type }) => type)).toEqual(['count', 'count_distinct']);
  });

  test('multi-stage measures are refused at their line', async () => {
    await expect(parseCubes(read('cube-fixtures/calendar_orders.yml'))).rejects.toThrow(
      /line 42: The key "multi_stage"/,
    );
  });
});
