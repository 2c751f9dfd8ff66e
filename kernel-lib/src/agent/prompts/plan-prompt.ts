import { z } from 'zod';
import type { PromptMessage } from '../../egress/index.js';
import { mentionsOf, type DateRange, type Grounding, type Target } from '../../grounding/index.js';
import {
  findCube,
  type Filter,
  type Grouping,
  type MetricQuery,
  type SemanticModel,
} from '../../semantic/index.js';
import { labelOf } from '../resolver/draft.js';

const SIGNS = { '>': 'gt', '>=': 'gte', '<': 'lt', '<=': 'lte' } as const;

export const PLAN_TOKENS = 300;

/** A form that a model has filled in, as a query. */
export interface FilledForm {
  readonly query: MetricQuery;
  readonly period?: DateRange;
}

type Restriction = Filter | { readonly segment: string };

/** A form whose every choice comes from what grounding linked, so that nothing else can be filled in. */
export function planForm(
  grounding: Grounding,
  relevant: readonly Target[],
  model: SemanticModel,
  spell = (stored: readonly string[]) => stored.join(', '),
) {
  const measures = relevant.flatMap((target) =>
    target.kind === 'measure' && !target.inferred && target.public ? [target] : [],
  );
  const [main] = measures;
  const named = mentionsOf(grounding, 'member').map(({ target }) => target);
  if (!main || !measures.some((measure) => named.includes(measure))) return undefined;
  const time = findCube(model, main.cube)?.timeDimension;
  const periods = mentionsOf(grounding, 'period');
  if (periods.length > 1 || (periods.length === 1 && !time)) return undefined;

  const metrics = new Map(measures.slice(0, 6).map((measure) => [measure.title, measure]));
  const groups = new Map<string, Grouping & { keys?: string[] }>();
  for (const target of named) {
    const dimension = target.kind === 'cube' ? labelOf(target, model) : target;
    const keys =
      target.kind === 'cube'
        ? target.dimensions.filter((each) => each.primaryKey).map(({ path }) => path)
        : [];
    if (dimension?.kind === 'dimension') groups.set(target.title, { member: dimension.path, keys });
  }
  if (time)
    for (const { grain } of mentionsOf(grounding, 'grain', 'every'))
      groups.set(grain, { member: time, grain });

  const restrictions = new Map<string, Restriction>();
  for (const { dimension, stored } of mentionsOf(grounding, 'value')) {
    if (stored.length === 0) continue;
    restrictions.set(`${dimension.title} is ${spell(stored)}`, {
      member: dimension.path,
      operator: 'in',
      values: stored,
    });
    // Offered both, a small model takes both.
    if (mentionsOf(grounding, 'not').length === 0) continue;
    restrictions.set(`${dimension.title} is not ${spell(stored)}`, {
      member: dimension.path,
      operator: 'not_in',
      values: stored,
    });
  }
  const numbers = mentionsOf(grounding, 'number').map(({ value }) => value);
  for (const target of named) {
    if (target.kind === 'segment') restrictions.set(target.title, { segment: target.path });
    const isNumber =
      target.kind === 'measure' || (target.kind === 'dimension' && target.type === 'number');
    if (
      !isNumber ||
      mentionsOf(grounding, 'compare', 'bound').length === 0 ||
      mentionsOf(grounding, 'unit').length > 0
    )
      continue;
    for (const value of numbers) {
      for (const [sign, operator] of Object.entries(SIGNS)) {
        restrictions.set(`${target.title} ${sign} ${value}`, {
          member: target.path,
          operator,
          values: [value],
        });
      }
    }
  }

  const anyOf = (choices: Iterable<string>) => {
    const all = [...choices];
    return z.array(all.length > 0 ? z.enum(all) : z.string()).max(Math.min(all.length, 4));
  };
  const limits = [
    'all',
    '1',
    ...numbers.filter((value) => Number.isInteger(value) && value > 1).map(String),
  ];
  const schema = z.strictObject({
    metrics: anyOf(metrics.keys()).min(1),
    groupBy: anyOf(groups.keys()),
    filters: anyOf(restrictions.keys()),
    sort: z.enum(['none', 'highest first', 'lowest first']),
    rows: z.enum(limits),
  });

  const list = (choices: Iterable<string>) => JSON.stringify([...choices]);
  const messages: PromptMessage[] = [
    {
      role: 'system',
      parts: [
        {
          kind: 'instruction',
          text: 'Fill in the JSON form for the question. Choose only what the question asks for. Dates are handled elsewhere.',
        },
      ],
    },
    {
      role: 'user',
      parts: [
        {
          kind: 'definition',
          text: `metrics: ${list(metrics.keys())}\ngroupBy: ${list(groups.keys())}`,
        },
        { kind: 'values', text: `filters: ${list(restrictions.keys())}` },
        {
          kind: 'question',
          text: `sort: none, highest first or lowest first\nrows: ${list(limits)}\nQuestion: ${grounding.question}`,
        },
      ],
    },
  ];

  const toPlan = (form: z.output<typeof schema>): MetricQuery => {
    const pick = <Item>(names: readonly string[], from: ReadonlyMap<string, Item>) =>
      [...new Set(names)].flatMap((name) => from.get(name) ?? []);
    const chosen = pick(form.metrics, metrics).map(({ path }) => ({ member: path }));
    const grouped = pick(form.groupBy, groups);
    const kept = pick(form.filters, restrictions);
    const ranks = form.sort !== 'none' && grouped.length > 0;
    return {
      measures: chosen,
      dimensions: grouped.map(({ member, grain }) => ({ member, grain })),
      keys: grouped.flatMap(({ keys = [], member }) => keys.filter((key) => key !== member)),
      filters: mergeValues(kept.filter((each) => 'member' in each)),
      segments: kept.flatMap((each) => ('segment' in each ? [each.segment] : [])),
      periods: periods.flatMap(({ range: { from, before } }) =>
        time ? [{ member: time, from, before }] : [],
      ),
      order: ranks
        ? chosen.slice(0, 1).map((by) => ({ by, descending: form.sort === 'highest first' }))
        : [],
      ...(form.rows !== 'all' && grouped.length > 0 && { limit: { count: Number(form.rows) } }),
    };
  };
  const read = (reply: unknown): FilledForm | undefined => {
    const { data } = schema.safeParse(reply);
    return data && { query: toPlan(data), period: periods[0]?.range };
  };
  const choices = {
    metrics: [...metrics.keys()],
    groupBy: [...groups.keys()],
    filters: [...restrictions.keys()],
    rows: limits,
  };
  const withEveryChoice = toPlan({ ...choices, sort: 'none', rows: 'all' });
  return { messages, schema, choices, read, withEveryChoice };
}

/** Two values of one dimension are alternatives. */
function mergeValues(filters: readonly Filter[]): Filter[] {
  const merged = new Map<string, Filter>();
  for (const filter of filters) {
    const key = `${filter.member} ${filter.operator}`;
    const earlier = filter.operator.endsWith('in') ? (merged.get(key)?.values ?? []) : [];
    merged.set(key, { ...filter, values: [...earlier, ...filter.values] });
  }
  return [...merged.values()];
}
