import { quoteName } from '../../protocol/index.js';
import { dbtFile, type RawMeasure, type RawMetric } from './dbt-schema.js';
import type { RawModel, RawSemanticModel } from './dbt-schema.js';
import { giveUp, type Omissions, type Origin } from './omissions.js';
import type { SourceDocument } from './read-documents.js';

interface Placed {
  readonly origin: Origin;
  /** Whether a person typed it, so that an unknown key may be a misspelt one. */
  readonly typed: boolean;
}

export type DbtModel = RawSemanticModel & Placed;
export type DbtMeasure = RawMeasure & Placed & { readonly model: string };
/** `model` is set on a metric that stands under a model. */
export type DbtMetric = RawMetric & Placed & { readonly model?: string };

/** The definitions of all files, in one form whichever generation of the spec they follow. */
export interface DbtProject {
  readonly models: ReadonlyMap<string, DbtModel>;
  readonly measures: ReadonlyMap<string, DbtMeasure>;
  readonly metrics: ReadonlyMap<string, DbtMetric>;
}

export function readDbtProject(
  documents: readonly SourceDocument[],
  omissions: Omissions,
): DbtProject {
  const [models, measures, metrics]: [DbtModel[], DbtMeasure[], DbtMetric[]] = [[], [], []];
  for (const document of documents) {
    const file = document.parse(dbtFile);
    const at = (...path: (string | number)[]) => ({
      origin: document.originOf(...path),
      typed: !document.generated,
    });
    file.semantic_models.forEach((model, index) => {
      models.push({ ...model, ...at('semantic_models', index) });
      model.measures.forEach((measure, position) => {
        measures.push({
          ...measure,
          model: model.name,
          ...at('semantic_models', index, 'measures', position),
        });
      });
    });
    file.models.forEach((model, index) => {
      const semantic = semanticModelOf(model);
      if (semantic) models.push({ ...semantic, ...at('models', index) });
      model.metrics.forEach((metric, position) => {
        metrics.push({
          ...metric,
          model: semantic?.name ?? model.name,
          ...at('models', index, 'metrics', position),
        });
      });
    });
    metrics.push(...file.metrics.map((metric, index) => ({ ...metric, ...at('metrics', index) })));
    file.saved_queries.forEach(({ name }, index) => {
      const reason = 'A model holds no queries. Ask the question, and keep it with %verify.';
      omissions.add(`saved query ${name}`, at('saved_queries', index).origin, reason);
    });
  }
  const enabled = <T extends DbtModel | DbtMetric>(kind: string, items: T[]) =>
    omissions.distinct(
      kind,
      items.filter(({ name, origin, config }) => {
        if (config?.enabled === false) omissions.add(`${kind} ${name}`, origin, 'It is disabled.');
        return config?.enabled !== false;
      }),
    );
  return {
    models: enabled('semantic model', models),
    measures: omissions.distinct('measure', measures),
    metrics: enabled('metric', metrics),
  };
}

function semanticModelOf(model: RawModel): RawSemanticModel | undefined {
  const { semantic_model: semantic, columns, derived_semantics: derived } = model;
  if (!semantic) return undefined;
  const own = semantic === true ? {} : semantic;
  const fromColumn = ({ name, description }: RawModel['columns'][number], given?: string) => ({
    name: given ?? name,
    expr: /^[\p{L}_][\p{L}\p{N}_]*$/u.test(name) ? name : quoteName(name),
    description,
  });
  return {
    name: own.name ?? model.name,
    description: model.description,
    node_relation: { alias: model.config?.alias ?? model.name },
    defaults: { agg_time_dimension: model.agg_time_dimension },
    primary_entity: model.primary_entity,
    entities: [
      ...columns.flatMap((c) => (c.entity ? { ...c.entity, ...fromColumn(c, c.entity.name) } : [])),
      ...(derived?.entities ?? []),
    ],
    dimensions: [
      ...columns.flatMap((column) => {
        const { dimension, granularity } = column;
        if (!dimension) return [];
        const description = dimension.description ?? column.description;
        return { ...dimension, ...fromColumn(column, dimension.name), granularity, description };
      }),
      ...(derived?.dimensions ?? []),
    ],
    measures: [],
    config: { enabled: own.enabled },
  };
}

/** The table's name as SQL writes it. */
export function tableOf({ node_relation: relation, model }: DbtModel): string {
  const referred = /^\s*ref\((?:\s*['"][^'"]+['"]\s*,)?\s*['"]([^'"]+)['"]\s*\)\s*$/.exec(
    model ?? '',
  );
  const name = relation?.alias ?? referred?.[1];
  if (name === undefined) giveUp("It names no table: `model` must be a plain ref('name').");
  const parts = relation?.schema_name ? [relation.schema_name, name] : [name];
  return parts.map((part) => (/^[a-z_]\w*$/i.test(part) ? part : quoteName(part))).join('.');
}
