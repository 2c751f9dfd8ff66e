import { z } from 'zod';

const text = z.string().nullish();
/** dbt reads YAML 1.1, in which `yes` and `off` are booleans. */
const flag = z.union([z.boolean(), z.stringbool()]).nullish();
const expr = z.union([z.string(), z.number(), z.boolean()]).transform(String).nullish();
const kind = z.string().toLowerCase();
const anything = z.unknown().optional();
const config = z.object({ enabled: flag }).nullish();
/** Only dbt can look up a `{{ doc('name') }}` block. */
const description = text.transform((given) => given?.replace(/\{\{.*?\}\}/gs, '')).optional();
const wording = { name: z.string().trim(), label: text, description };

/** A list, or the manifest's map from unique ids. */
const list = <T extends z.ZodType>(item: T) =>
  z
    .union([z.array(item), z.record(z.string(), item).transform((map) => Object.values(map))])
    .nullish()
    .transform((items) => items ?? []);

/** Notes the keys that it does not know, since one of them may change the number. */
const watched = <Shape extends z.ZodRawShape>(shape: Shape) =>
  z.looseObject(shape).transform((given) => ({
    ...given,
    unknownKeys: Object.keys(given).filter(
      (key) => !(key in shape) && !/^(meta|tags|group)$/.test(key),
    ),
  }));

const template = z
  .object({ where_sql_template: z.string() })
  .transform((t) => t.where_sql_template);
const filter = z
  .union([
    z.string(),
    z.array(z.union([z.string(), template])),
    template,
    z.object({ where_filters: z.array(template) }).transform((all) => all.where_filters),
  ])
  .nullish()
  .transform((given) => [given ?? []].flat().filter((one) => one.trim() !== ''));

const filling = { fill_nulls_with: z.number().nullish(), join_to_timespine: flag };
const input = z.preprocess(
  (given) => (typeof given === 'string' ? { name: given } : given),
  watched({
    name: z.string(),
    filter,
    alias: text,
    offset_window: anything,
    offset_to_grain: anything,
    ...filling,
  }),
);

const aggregation = {
  agg: kind.nullish(),
  expr,
  agg_params: z
    .object({ percentile: z.number().nullish(), use_discrete_percentile: flag })
    .nullish(),
  agg_time_dimension: text,
  non_additive_dimension: anything,
};
const measure = watched({
  ...wording,
  ...aggregation,
  create_metric: flag,
  create_metric_display_name: text,
  config,
});

const inputs = { numerator: input.nullish(), denominator: input.nullish() };
const metric = watched({
  ...wording,
  type: kind.nullish(),
  filter,
  config,
  hidden: flag,
  time_granularity: anything,
  type_params: watched({
    ...inputs,
    ...filling,
    measure: input.nullish(),
    metrics: list(input),
    expr,
    is_private: flag,
    metric_aggregation_params: z.object({ ...aggregation, semantic_model: z.string() }).nullish(),
  }).nullish(),
  // Since dbt 1.12 these stand on the metric itself.
  ...aggregation,
  ...inputs,
  ...filling,
  input_metrics: list(input),
  percentile: z.number().nullish(),
  percentile_type: kind.nullish(),
});

const entity = z.object({ ...wording, type: kind, expr });
const dimension = z.object({
  ...wording,
  type: kind,
  expr,
  granularity: kind.nullish(),
  validity_params: anything,
  type_params: z.object({ time_granularity: kind.nullish(), validity_params: anything }).nullish(),
});

const semanticModel = z.object({
  ...wording,
  model: text,
  node_relation: z.object({ alias: z.string(), schema_name: text }).nullish(),
  defaults: z.object({ agg_time_dimension: text }).nullish(),
  primary_entity: text,
  entities: list(entity),
  dimensions: list(dimension),
  measures: list(measure),
  config,
});

const onColumn = <T extends z.ZodType>(part: T) =>
  z.preprocess((given) => (typeof given === 'string' ? { type: given } : given), part.nullish());

/** A dbt model, which since dbt 1.12 can carry its semantic model and metrics. */
const model = z.object({
  ...wording,
  config: z.object({ alias: text }).nullish(),
  semantic_model: z.union([z.object({ enabled: flag, name: text }), flag]).optional(),
  agg_time_dimension: text,
  primary_entity: text,
  columns: list(
    z.object({
      name: z.string(),
      description,
      granularity: kind.nullish(),
      entity: onColumn(entity.partial({ name: true })),
      dimension: onColumn(dimension.partial({ name: true })),
    }),
  ),
  derived_semantics: z.object({ entities: list(entity), dimensions: list(dimension) }).nullish(),
  metrics: list(metric),
});

export const dbtFile = z.object({
  semantic_models: list(semanticModel),
  metrics: list(metric),
  models: list(model),
  saved_queries: list(z.object({ name: z.string() })),
});

export type RawModel = z.output<typeof model>;
export type RawSemanticModel = z.output<typeof semanticModel>;
export type RawMeasure = z.output<typeof measure>;
export type RawMetric = z.output<typeof metric>;
export type RawInput = z.output<typeof input>;
export type RawAggregation = z.output<z.ZodObject<typeof aggregation>>;
