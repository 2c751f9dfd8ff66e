import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { copyToPostgres } from '../../../kernel-lib/src/ingest/index.js';
import { loadModel, membersOf, readYaml } from '../../../kernel-lib/src/semantic/index.js';
import { openDuckDb, openPostgres, openTrino } from '../../../kernel-lib/src/warehouse/index.js';
import { useExample } from '../../support/example-data.js';
import { trinoOver } from '../../support/trino.js';
import { onEachEngine } from './engines.js';

const TODAY = '2026-03-18';
const folder = (name) => fileURLToPath(new URL(`../../../semantic/${name}`, import.meta.url));
const models = { vpn: await loadModel(folder('vpn')), retail: await loadModel(folder('retail')) };

/** Metrics that have a trap, as a careful analyst would write them. */
const BY_HAND = {
  vpn: {
    'connections.connection_success_rate': `SELECT avg(CASE WHEN outcome = 'success' THEN 1.0 ELSE 0 END)
      FROM connections WHERE coalesce(error_code, '') <> 'USER_CANCELLED'`,
    'connections.avg_connect_time':
      "SELECT avg(connect_time_ms) FROM connections WHERE outcome = 'success'",
  },
  retail: {
    'order_lines.average_order_value':
      'SELECT avg(total) FROM (SELECT sum(revenue) AS total FROM order_lines GROUP BY order_id) AS o',
    'order_lines.gross_margin':
      'SELECT 1 - sum(quantity * unit_cost) / sum(revenue) FROM order_lines JOIN products USING (product_id)',
  },
};

describe.each(['vpn', 'retail'])('%s', (name) => {
  const model = models[name];
  const example = useExample(name);
  const openers = {
    duckdb: async () => openDuckDb({ timeZone: 'UTC', databases: [await example.file(TODAY)] }),
    async postgres({ url }) {
      await copyToPostgres({ file: await example.file(TODAY), url });
      return openPostgres({ url, env: {}, timeZone: 'UTC' });
    },
    async trino({ url }) {
      await copyToPostgres({ file: await example.file(TODAY), url });
      return openTrino({ url: await trinoOver(url), env: {}, timeZone: 'UTC' });
    },
  };

  test('describes everything that it shows', () => {
    const shown = [...model.cubes, ...model.cubes.flatMap(membersOf)].filter((one) => one.public);
    expect(shown.filter(({ description }) => !description)).toEqual([]);
  });

  onEachEngine(openers, ({ run, rowsOf }) => {
    test.each(model.cubes.map((cube) => [cube.name, cube]))(
      'every definition of %s has a value',
      async (_, cube) => {
        const rows = [{ member: cube.name }];
        const counts = cube.dimensions.map(({ path }) => ({ member: path, aggregate: 'count' }));
        const queries = [
          { measures: [...cube.measures.map(({ path }) => ({ member: path })), ...counts] },
          ...cube.segments.map(({ path }) => ({ measures: rows, segments: [path] })),
        ];
        for (const query of queries) {
          const result = await run(model, { dimensions: [], ...query });
          expect(result.problem).toBeUndefined();
          expect(result.names.filter((_, index) => !(result.rows[0][index] > 0))).toEqual([]);
        }
      },
    );

    test.each(Object.entries(BY_HAND[name]))('%s is right', async (member, sql) => {
      const { rows } = await run(model, { measures: [{ member }], dimensions: [] });
      expect(rows).toEqual(await rowsOf(sql));
    });

    if (name !== 'vpn') return;
    test('every column is a dimension', async () => {
      const columns = await rowsOf('DESCRIBE connections');
      const modelled = model.cubes[0].dimensions.map(({ column }) => column);
      expect(modelled.sort()).toEqual(columns.map(([column]) => column).sort());
    });
  });
});

test('the VPN model has 33 columns and 22 metrics, and knows what it lacks', async () => {
  const [{ dimensions, measures }] = models.vpn.cubes;
  expect([dimensions.length, measures.length]).toEqual([33, 22]);
  expect(dimensions.filter(({ personal }) => personal).map(({ name }) => name)).toEqual([
    'user_token',
    'server_address',
  ]);
  const entry = z.strictObject({
    name: z.string(),
    synonyms: z.array(z.string()),
    redirect: z.string().includes('Firebase'),
  });
  const { unavailable } = await readYaml(
    `${folder('vpn')}/unavailable.yaml`,
    z.strictObject({ unavailable: z.array(entry) }),
  );
  expect(unavailable.map(({ name }) => name)).toEqual(['installs', 'revenue', 'crashes']);
});
