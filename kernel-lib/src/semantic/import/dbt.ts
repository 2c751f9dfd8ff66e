import type { Measure } from '../model.js';
import { dbtCubes } from './dbt-cubes.js';
import { DbtFormulas } from './dbt-formula.js';
import { readDbtProject, type DbtMetric } from './dbt-project.js';
import type { Draft, Importing } from './draft.js';
import { addFormula } from './formula.js';
import type { SourceDocument } from './read-documents.js';

export function importDbt(documents: readonly SourceDocument[], importing: Importing): Draft[] {
  const { omissions } = importing;
  const project = readDbtProject(documents, omissions);
  const cubes = dbtCubes(project, importing);
  const drafts = [...cubes.values()].map(({ draft }) => draft);
  const model = { cubes: drafts.map((draft) => draft.finish()) };
  const formulas = new DbtFormulas(project, { cubes, model });

  const added = new Map<string, Measure | undefined>();
  function metricNamed(name: string): Measure | undefined {
    if (!added.has(name)) added.set(name, addMetric(name) ?? addMeasure(name));
    return added.get(name);
  }
  function addMetric(name: string): Measure | undefined {
    const metric = project.metrics.get(name);
    if (!metric) return undefined;
    return omissions.attempt(`metric ${name}`, metric.origin, () => {
      const formula = formulas.ofMetric(metric);
      const parameters = metric.type_params;
      if ([metric, parameters, parameters?.measure].some((part) => part?.join_to_timespine)) {
        const reason = 'The metric is carried over, but periods without rows are not listed.';
        omissions.add(`join_to_timespine of ${name}`, metric.origin, reason);
      }
      const description =
        metric.description || project.measures.get(plainMeasure(metric) ?? '')?.description;
      const hidden = metric.hidden ?? parameters?.is_private;
      return addFormula({ ...metric, description, hidden }, formula, metricNamed);
    });
  }
  function addMeasure(name: string): Measure | undefined {
    const measure = project.measures.get(name);
    // Under a metric's name, the bare measure would pass for that metric.
    if (!measure || project.metrics.has(name)) return undefined;
    return omissions.attempt(`measure ${name}`, measure.origin, () =>
      addFormula(measure, formulas.ofMeasure(measure), metricNamed),
    );
  }

  for (const name of project.metrics.keys()) metricNamed(name);
  const carried = [...project.metrics.values()].filter(({ name }) => added.get(name));
  const offered = new Set(carried.map(plainMeasure));
  for (const { name, create_metric: isMetric } of project.measures.values()) {
    if (isMetric === true || !offered.has(name)) metricNamed(name);
  }
  return drafts;
}

/** The measure that the metric offers as it is, if it does. */
function plainMeasure({ type, filter, type_params: parameters }: DbtMetric): string | undefined {
  const input = type === 'simple' ? parameters?.measure : undefined;
  return filter.length === 0 && input?.filter.length === 0 ? input.name : undefined;
}
