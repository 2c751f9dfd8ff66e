import { aggregateCall } from '../compile/measure-metric.js';
import { isName, nameOf, textAt, tokenize } from '../sql/tokens.js';
import { aggregationOf, refuseUnknownKeys } from './dbt-aggregation.js';
import { filterSql, type DbtGraph } from './dbt-filter.js';
import type { DbtMeasure, DbtMetric, DbtProject } from './dbt-project.js';
import type { RawAggregation, RawInput } from './dbt-schema.js';
import { isKeyword, plainSql } from './foreign-sql.js';
import type { Formula, Part } from './formula.js';
import { giveUp, needing } from './omissions.js';

const MOST_NESTING = 20;

/** Works out what each metric computes. A metric's filters pass down to every aggregate in it. */
export class DbtFormulas {
  constructor(
    private readonly project: DbtProject,
    private readonly graph: DbtGraph,
  ) {}

  ofMeasure(measure: DbtMeasure, filters: readonly string[] = []): Formula {
    refuseUnknownKeys(measure.typed, measure);
    return this.aggregate(measure, measure.name, measure.model, filters);
  }

  ofMetric(metric: DbtMetric, inherited: readonly string[] = [], depth = 0): Formula {
    const { type, type_params: parameters } = metric;
    if (depth > MOST_NESTING) giveUp('It is defined by itself.');
    if (type === 'cumulative') {
      giveUp('It is cumulative. Ask for a running or rolling total of its measure instead.');
    }
    if (type === 'conversion') giveUp('It is a conversion metric, which pairs events over time.');
    if (!type) giveUp('It has no type. Metrics from before dbt 1.6 are not read.');
    refuseUnknownKeys(metric.typed, metric, parameters, parameters?.measure);
    const filters = [...inherited, ...metric.filter];
    const part = (input: RawInput | null | undefined) => this.part(input, metric, filters, depth);
    if (type === 'simple') return this.simple(metric, filters);
    if (type === 'ratio') {
      const above = part(parameters?.numerator ?? metric.numerator);
      const below = part(parameters?.denominator ?? metric.denominator);
      return { draft: above.formula.draft, pieces: [above, ' / NULLIF(', below, ', 0)'] };
    }
    if (type !== 'derived') giveUp(`Its type, ${type}, is not one of dbt's.`);
    const inputs = [...(parameters?.metrics ?? []), ...metric.input_metrics];
    return derived(parameters?.expr ?? metric.expr ?? '', inputs.map(part));
  }

  private simple(metric: DbtMetric, filters: readonly string[]): Formula {
    const parameters = metric.type_params;
    const input = parameters?.measure;
    const inline = parameters?.metric_aggregation_params;
    const discrete = metric.percentile_type === 'discrete';
    const own = {
      ...metric,
      agg_params: metric.agg_params ?? {
        percentile: metric.percentile,
        use_discrete_percentile: discrete,
      },
    };
    const formula = input
      ? needing(`the measure ${input.name}`, () => {
          const measure = this.project.measures.get(input.name) ?? giveUp('That is not defined.');
          return this.ofMeasure(measure, [...filters, ...input.filter]);
        })
      : inline
        ? this.aggregate(
            { ...inline, expr: parameters.expr ?? inline.expr },
            metric.name,
            inline.semantic_model,
            filters,
          )
        : this.aggregate(own, metric.name, metric.model, filters);
    const fill = input?.fill_nulls_with ?? parameters?.fill_nulls_with ?? metric.fill_nulls_with;
    if (typeof fill !== 'number') return formula;
    return {
      draft: formula.draft,
      pieces: ['COALESCE(', { name: 'unfilled', formula }, `, ${fill})`],
    };
  }

  private aggregate(
    raw: RawAggregation,
    name: string,
    model: string | undefined,
    filters: readonly string[],
  ): Formula {
    const cube =
      this.graph.cubes.get(model ?? '') ?? giveUp('Its semantic model was not imported.');
    const conditions = [...new Set(filters)].map((filter) => filterSql(filter, cube, this.graph));
    return {
      draft: cube.draft,
      definition: { ...aggregationOf(raw, name, cube), filters: conditions },
    };
  }

  private part(
    input: RawInput | null | undefined,
    whole: DbtMetric,
    outer: readonly string[],
    depth: number,
  ): Part {
    if (!input) giveUp('It lacks a numerator or a denominator.');
    refuseUnknownKeys(whole.typed, input);
    if (input.offset_window ?? input.offset_to_grain) {
      giveUp(
        `It shifts ${input.name} in time. Ask for the change from the previous period instead.`,
      );
    }
    const filters = [...outer, ...input.filter];
    const translate = () => {
      const metric = this.project.metrics.get(input.name);
      if (metric) return this.ofMetric(metric, filters, depth + 1);
      const measure = this.project.measures.get(input.name);
      return measure?.create_metric
        ? this.ofMeasure(measure, filters)
        : giveUp('That is not defined.');
    };
    const formula = depth === 0 ? needing(`the metric ${input.name}`, translate) : translate();
    return {
      name: input.alias ?? input.name,
      formula,
      metric: filters.length === 0 ? input.name : undefined,
    };
  }
}

function derived(expr: string, parts: readonly Part[]): Formula {
  const tokens = tokenize(plainSql(expr));
  const pieces = tokens.flatMap((token, index) => {
    const space = token.spaced ? ' ' : '';
    if (aggregateCall(tokens, index)) giveUp('Its formula aggregates metrics a second time.');
    if (!isName(token) || textAt(tokens, index + 1) === '(') return [space, token.text];
    const part = parts.find(({ name }) => name.toLowerCase() === nameOf(token).toLowerCase());
    if (part ?? isKeyword(tokens, index)) return [space, part ?? token.text];
    return giveUp(`Its formula uses ${token.text}, which is not among its input metrics.`);
  });
  const first = pieces.find((piece) => typeof piece !== 'string');
  return { draft: first?.formula.draft ?? giveUp('Its formula uses no metric.'), pieces };
}
