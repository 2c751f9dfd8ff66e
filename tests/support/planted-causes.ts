import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';
import { openSession } from '../../kernel-lib/src/session/index.js';

/** Values of each dimension. The first values are the commonest. */
const SIZES = { tier: 2, channel: 3, region: 5, category: 8, country: 12, campaign: 30 };
const COMMON_VALUES = { tier: 2, channel: 3, region: 5, category: 6, country: 6, campaign: 2 };
const NAMES = Object.keys(SIZES);
const TODAY = '2026-06-10';

/** What is asked about, and what a cause does to a segment's rows in May. */
export const GENERATORS = {
  count: { metric: 'events', volume: true },
  sum: { metric: 'revenue', volume: true, spread: 0.5 },
  'skewed sum': { metric: 'revenue', volume: true, spread: 1.1 },
  price: { metric: 'revenue', price: true, spread: 0.5 },
  rate: { metric: 'fault rate', risk: true },
  average: { metric: 'average amount', price: true, spread: 0.7 },
  mix: { metric: 'average amount', volume: true, dear: true, spread: 0.5 },
  'overdispersed count': { metric: 'events', volume: true, shocks: 0.25 },
  'overdispersed rate': { metric: 'fault rate', risk: true, riskShocks: 0.3 },
  median: { metric: 'median amount', price: true, spread: 0.7 },
};

const MODEL = `cubes:
  - name: facts
    sql_table: facts
    measures:
      - { name: events, type: count }
      - { name: revenue, type: sum, sql: amount }
      - { name: average_amount, type: avg, sql: amount }
      - { name: median_amount, type: number, sql: amount, meta: { percentile: 0.5 } }
      - { name: faults, type: count, filters: [{ sql: faulty }] }
      - { name: fault_rate, type: number, sql: '{faults} / {events}', format: percent }
    dimensions:
      - { name: happened_on, type: time, sql: happened_on }
${['trial', ...NAMES].map((name) => `      - { name: ${name}, type: string, sql: ${name} }`).join('\n')}
`;

function randomFrom(seed: number) {
  let state = seed * 7919 + 13;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return (Math.imul(state ^ (state >>> 15), 2246822507) >>> 0) / 2 ** 32;
  };
}

const valueName = (name: string, at: number) =>
  `${name.slice(0, 3)}${String.fromCharCode(97 + (at % 26))}${at >= 26 ? 'x' : ''}`;

/**
 * Writes a project with one table of trials, each with three months of about 250 rows a day. All
 * have a weekly rhythm, and most grow or shrink throughout. With `planted`, one segment (in a
 * third of the trials, a pair) moves besides: to between a quarter and a half, or two to three times.
 */
export async function plantTrials(
  folder: string,
  kind: keyof typeof GENERATORS,
  count: number,
  planted: boolean,
  seed = 1,
) {
  const generator = GENERATORS[kind];
  const random = randomFrom(
    seed * 100 + Object.keys(GENERATORS).indexOf(kind) * 2 + Number(planted),
  );
  const below = (size: number) => Math.floor(random() * size);
  const trials = Array.from({ length: count }, (_, at) => {
    const isPair = at % 3 === 2;
    const pool = NAMES.slice(0, isPair ? 4 : 6).map((name) => ({ name, order: random() }));
    const cause = pool
      .sort((a, b) => a.order - b.order)
      .slice(0, isPair ? 2 : 1)
      .map(({ name }) => ({ name, value: below(Math.min(COMMON_VALUES[name], isPair ? 2 : 9)) }));
    const rises = random() < 0.5 || (generator.risk ?? false);
    const factor = !planted ? 1 : rises ? 2 + random() : 0.25 + 0.25 * random();
    return { name: `run${at}`, cause, factor, growth: at % 4 === 0 ? 1 : 0.85 + 0.35 * random() };
  });

  const instance = await DuckDBInstance.create(join(folder, 'facts.duckdb'));
  const connection = await instance.connect();
  const names = (name: string) =>
    JSON.stringify(Array.from({ length: SIZES[name] }, (_, at) => valueName(name, at))).replaceAll(
      '"',
      "'",
    );
  await connection.run(`
    CREATE TEMP MACRO chance(id, purpose) AS ((hash(xor(hash(id::BIGINT), hash(purpose))) >> 11) + 0.5) / 2 ** 53;
    CREATE TEMP MACRO bell(id, purpose) AS sqrt(-2 * ln(chance(id, purpose))) * cos(2 * pi() * chance(id, purpose || '2'));
    CREATE TABLE facts (trial VARCHAR, happened_on DATE, ${NAMES.map((name) => `${name} VARCHAR`).join()}, amount DECIMAL(12, 2), faulty BOOLEAN)`);
  const plans = trials.map(({ name, cause, factor, growth }) => {
    const wanted = NAMES.map((each) => cause.find((trait) => trait.name === each)?.value ?? -1);
    return `('${name}', ${below(2 ** 20)}::BIGINT, ${factor}::DOUBLE, ${growth}::DOUBLE, ${wanted.join()})`;
  });
  const moved = (applies, broad = true) =>
    `if(day >= 61, ${broad ? 'growth' : 1} * if(inside, ${applies ? 'factor' : 1}, 1), 1)`;
  const shock = (size = 0) =>
    size
      ? `exp(${size} * bell(salt * 10000 + day * 20 + region, 'region') + ${size / 2} * bell(salt * 10000 + day * 20 + channel, 'channel'))`
      : 1;
  // Rows are drawn in excess and thinned, which makes each day's count random.
  const room = generator.volume ? (generator.shocks ? 8 : 4.5) : 2;
  // A place that not even the day's busiest cell would keep goes before anything else is drawn.
  await connection.run(`INSERT INTO facts
    WITH plans (trial, salt, factor, growth, ${NAMES.map((each) => `the_${each}`).join()}) AS (VALUES ${plans.join()}),
    cells AS MATERIALIZED (SELECT *, if(day % 7 < 2, 1.2, 0.92) * ${shock(generator.shocks)} AS traffic, ${shock(generator.riskShocks)} AS risk
      FROM plans, range(92) AS days (day), range(${SIZES.region}) AS regions (region), range(${SIZES.channel}) AS channels (channel)),
    days AS (SELECT trial, day, salt * 1000000 + day * 10000 AS first_id, max(traffic * ${moved(generator.volume)}) AS busiest
      FROM cells, (VALUES (true), (false)) AS sides (inside) GROUP BY ALL),
    places AS (SELECT *, first_id + unnest(range(${250 * room})) AS id FROM days),
    drawn AS MATERIALIZED (SELECT trial, day, id, ${NAMES.map((each) => `floor(${SIZES[each]} * chance(id, '${each}') ** 1.4)::INTEGER AS ${each}`).join()}
      FROM places WHERE chance(id, 'kept') * ${room} < busiest),
    placed AS MATERIALIZED (SELECT *, ${NAMES.map((each) => `the_${each} IN (-1, ${each})`).join(' AND ')} AS inside
      FROM drawn JOIN cells USING (trial, day, region, channel))
    SELECT trial, DATE '2026-03-01' + day::INTEGER, ${NAMES.map((each) => `${names(each)}[${each} + 1]`).join()},
      40 * exp(${generator.spread ?? 0} * bell(id, 'amount')) * (1 + category / 8) * ${generator.dear ? 'if(inside, 2, 1)' : 1} * ${moved(generator.price, !generator.volume)},
      chance(id, 'fault') < (0.1 + 0.02 * channel) * risk * ${moved(generator.risk)}
    FROM placed
    WHERE chance(id, 'kept') * ${room} < traffic * ${moved(generator.volume)}
    ORDER BY trial, id`);
  connection.closeSync();
  instance.closeSync();
  writeFileSync(join(folder, 'askbook.yaml'), 'version: 1\n');
  mkdirSync(join(folder, 'model'));
  writeFileSync(join(folder, 'model', 'facts.yaml'), MODEL);
  return trials.map(({ name, cause }) => ({
    question: `why did ${generator.metric} change for ${name} in May`,
    cause: cause.map((trait) => `${trait.name} = ${valueName(trait.name, trait.value)}`).sort(),
  }));
}

/** How many trials had the planted cause first, exactly, and how many had any cause. */
export async function scoreTrials(
  folder: string,
  trials: Awaited<ReturnType<typeof plantTrials>>,
  onMiss?,
) {
  const session = openSession({ cwd: folder, db: ['facts.duckdb'], today: TODAY, model: 'none' });
  const score = { first: 0, claimed: 0 };
  for (const { question, cause } of trials) {
    const answer = await session.run('why', { question });
    if (answer.status !== 'answered') throw new Error(answer.text);
    const top = answer.figures.topSegment?.toLowerCase().split(' and ').sort();
    score.claimed += Number(top !== undefined);
    score.first += Number(String(top) === String(cause));
    if (String(top) !== String(cause)) onMiss?.(cause, answer);
  }
  await session.close();
  return score;
}
