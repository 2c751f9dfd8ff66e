import pluralize from 'pluralize';
import { datesText } from './dates.js';
import { cubeOfPath, inferredJoins, rootsOf } from './inferred-meanings.js';
import { joinPath } from './join-path.js';
import { findCube, findMember } from './lookup.js';
import type { Filter, MetricQuery, Quantity } from './metric-query.js';
import type { SemanticModel } from './model.js';
import { calculationText, OPERATORS, placesText, testText, unitText } from './query-wording.js';
import { capitalized, inSentence, quantityTitle } from './wording.js';

/** How a question was read, in the model's own words, for the person who asked it. */
export function describeQuery(
  query: MetricQuery,
  model: SemanticModel,
): { label: string; value: string }[] {
  const { measures, dimensions, limit, rowsOf } = query;
  const roots = rootsOf(query, model);
  const title = (quantity: Quantity) => titleAmong(quantity, roots, model);
  const inWords = (inner: MetricQuery, labels: RegExp) =>
    describeQuery(inner, model)
      .filter(({ label }) => labels.test(label))
      .map(({ label, value }) => (label === 'Order' ? `by ${value}` : value))
      .join('; ');
  const figureText = (quantity: Quantity): string => {
    const { where, per, unit } = quantity;
    const rows =
      where &&
      inWords({ measures: [{ member: quantity.member }], dimensions: [], ...where }, /^(F|P)/);
    const own = title({ ...quantity, per: undefined }) + (rows ? ` where ${rows}` : '');
    if (per) return `${own}, over ${inSentence(figureText(per))}`;
    return own + unitText(unit);
  };
  const innerText = (filter: Filter, inner: MetricQuery) => {
    const tests = inWords(inner, /^(Filter|Period|Order|Limit)$/);
    const [figure] = inner.measures;
    if (figure) {
      const rows = inSentence(findCube(model, cubeOfPath(figure.member, model))?.title ?? 'rows');
      const of = tests ? `where ${tests}` : `of all ${pluralize(rows)}`;
      return `${title(filter)} ${OPERATORS[filter.operator]} the ${inSentence(title(figure))} ${of}`;
    }
    const key = findMember(model, filter.member);
    const things = key?.kind === 'dimension' && key.primaryKey ? findCube(model, key.cube) : key;
    const which = filter.operator === 'in' ? 'Only' : 'No';
    return `${which} ${pluralize(inSentence(things?.title ?? filter.member))} with (${tests})`;
  };
  // A filter on child rows keeps the parents that have any such row, which the reader must know.
  const scoped = (member: string, text: string) => {
    const cube = findCube(model, cubeOfPath(member, model));
    const below = (root: string) =>
      cube &&
      joinPath(model, root, cube.name)?.steps.some((step) => step.relationship === 'one_to_many');
    return cube && roots.every(below)
      ? `${text}, in any of the related ${inSentence(cube.title)}`
      : text;
  };
  const filterText = ({ or, ...filter }: Filter): string => {
    if (or) return [filter, ...or].map(filterText).join(', or ');
    if (filter.query) return innerText(filter, filter.query);
    const ofRows = !filter.aggregate && findMember(model, filter.member)?.kind === 'dimension';
    const text = `${title(filter)} ${testText(filter)}`;
    // A child's key is empty only where there is no child.
    const key = findMember(model, filter.member);
    const isOfChild = ofRows && scoped(filter.member, text) !== text;
    if (
      isOfChild &&
      key?.kind === 'dimension' &&
      key.primaryKey &&
      filter.operator.endsWith('null')
    ) {
      const children = inSentence(findCube(model, key.cube)?.title ?? key.cube);
      return `Has ${filter.operator === 'is_null' ? 'no ' : ''}related ${children}`;
    }
    return ofRows ? scoped(filter.member, text) : text;
  };

  // A list of the things that have a row in a segment says so with the segment.
  const isLink = ({ operator, values, member }: Filter) =>
    measures.length === 0 &&
    operator === 'gt' &&
    values[0] === 0 &&
    findCube(model, member) !== undefined &&
    (query.segments ?? []).some((segment) => cubeOfPath(segment, model) === member);

  const groups = dimensions.map(
    ({ member, grain, unit }) => title({ member }) + (grain ? ` by ${grain}` : unitText(unit)),
  );
  const within = limit?.per?.map((member) => title({ member })).join(' and ');
  const lines: Record<string, readonly string[]> = {
    Metric: measures.map(figureText),
    [measures.length > 0 ? 'By' : 'List']: groups,
    'One row for each of':
      rowsOf && measures.length === 0 ? [findCube(model, rowsOf)?.title ?? rowsOf] : [],
    Filter: [
      ...(query.segments ?? []).map((member) => scoped(member, title({ member }))),
      ...(query.filters ?? []).filter((filter) => !isLink(filter)).map(filterText),
    ],
    Period: (query.periods ?? []).map(
      (period) => `${capitalized(datesText(period))} (${title(period)})`,
    ),
    With: (query.calculations ?? []).map(calculationText),
    Order: (query.order ?? []).map(
      ({ by, descending }) => `${title(by)}, ${descending ? 'descending' : 'ascending'}`,
    ),
    Limit: limit ? [`${placesText(limit)}${within ? ` for each ${within}` : ''}`] : [],
    'Inferred join': inferredJoins(query, model),
  };
  return Object.entries(lines)
    .filter(([, parts]) => parts.length > 0)
    .map(([label, parts]) => ({ label, value: parts.join('; ') }));
}

/** "Name" says little when the cube is not the one that is measured. */
function titleAmong(quantity: Quantity, roots: readonly string[], model: SemanticModel): string {
  const title = quantityTitle(quantity, model);
  const member = findMember(model, quantity.member);
  const vague = member && /^(id|name|title|label|code)$/i.test(member.title);
  const cube = vague && roots.some((root) => root !== member.cube) && findCube(model, member.cube);
  return cube ? `${title} of ${inSentence(cube.title)}` : title;
}
