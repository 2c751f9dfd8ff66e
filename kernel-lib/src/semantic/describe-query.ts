import { datesText, isIsoDate } from './dates.js';
import { cubeOf, inferredJoins, rootsOf } from './inferred-meanings.js';
import { joinPath } from './join-path.js';
import { findCube, findMember } from './lookup.js';
import type { Calculation, Filter, MetricQuery, Period, Quantity } from './metric-query.js';
import type { SemanticModel } from './model.js';
import { capitalized, inSentence, quantityTitle } from './wording.js';

const OPERATORS: Readonly<Record<Filter['operator'], string>> = {
  in: 'is',
  not_in: 'is not',
  gt: 'is over',
  gte: 'is at least',
  lt: 'is under',
  lte: 'is at most',
  between: 'is from',
  contains: 'contains',
  not_contains: 'does not contain',
  starts_with: 'starts with',
  ends_with: 'ends with',
  is_null: 'is empty',
  not_null: 'is not empty',
};
const TIME_OPERATORS = {
  gt: 'is after',
  gte: 'is on or after',
  lt: 'is before',
  lte: 'is on or before',
};

/** How a question was read, in the model's own words, for the person who asked it. */
export function describeQuery(
  query: MetricQuery,
  model: SemanticModel,
): { label: string; value: string }[] {
  const { measures, dimensions, limit, rowsOf } = query;
  const roots = rootsOf(query, model);
  const title = (quantity: Quantity) => titleAmong(quantity, roots, model);
  // A filter on child rows keeps the parents that have any such row, which the reader must know.
  const scoped = (member: string, text: string) => {
    const cube = findCube(model, cubeOf(member, model));
    const below = (root: string) =>
      cube &&
      joinPath(model, root, cube.name)?.steps.some((step) => step.relationship === 'one_to_many');
    return cube && roots.every(below)
      ? `${text}, in any of the related ${inSentence(cube.title)}`
      : text;
  };
  const filterText = (filter: Filter) => {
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
    (query.segments ?? []).some((segment) => cubeOf(segment, model) === member);

  const groups = dimensions.map(
    ({ member, grain }) => title({ member }) + (grain ? ` by ${grain}` : ''),
  );
  const within = limit?.per?.map((member) => title({ member })).join(' and ');
  const lines: Record<string, readonly string[]> = {
    Metric: measures.map(title),
    [measures.length > 0 ? 'By' : 'List']: groups,
    'One row for each of':
      rowsOf && measures.length === 0 ? [findCube(model, rowsOf)?.title ?? rowsOf] : [],
    Filter: [
      ...(query.segments ?? []).map((member) => scoped(member, title({ member }))),
      ...(query.filters ?? []).filter((filter) => !isLink(filter)).map(filterText),
    ],
    Period: (query.periods ?? []).map((period) => `${capitalized(datesText(period))} (${title(period)})`),
    With: (query.calculations ?? []).map(calculationText),
    Order: (query.order ?? []).map(
      ({ by, descending }) => `${title(by)}, ${descending ? 'descending' : 'ascending'}`,
    ),
    Limit: limit ? [`First ${limit.count}${within ? ` for each ${within}` : ''}`] : [],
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

function testText({ operator, values }: Filter): string {
  const words = isIsoDate(values[0]) ? { ...OPERATORS, ...TIME_OPERATORS } : OPERATORS;
  const list = operator.endsWith('null')
    ? ''
    : values.join(operator === 'between' ? ' to ' : ' or ');
  return `${words[operator]} ${list}`.trim();
}

function calculationText(calculation: Calculation): string {
  switch (calculation.kind) {
    case 'share':
      return 'Share of the total';
    case 'previous':
      return `Change from one ${calculation.offset} earlier`;
    case 'running':
      return 'Running total';
    case 'rolling':
      return `Rolling window of ${calculation.periods} periods`;
  }
}
