import { mentionsOf } from '../../../grounding/index.js';
import { findCube, findMember } from '../../../semantic/index.js';
import type {
  Cube,
  Dimension,
  MetricQuery,
  Quantity,
  SemanticModel,
} from '../../../semantic/index.js';
import { selectsGroups } from '../../plan-parts.js';
import { countOf } from '../../resolver/clause.js';
import { dimensionAt } from '../../resolver/draft.js';
import type { PlainReading } from '../analysis.js';
import type { Phrase } from './phrase.js';

/** No project defines this percentile, so it finds the column and not a measure of it. */
const PROBE = { word: 'p37', percentile: 0.37 };

/** One figure, with its groups, filters and period. */
export interface Figure extends PlainReading {
  readonly quantity: Quantity;
  /** Set when the words name a column, and no aggregate. `quantity` is then its usual one. */
  readonly column?: Dimension;
}

/** Reads one figure, or one numeric column. A ranking, a change or a test of totals is neither. */
export async function readFigure(phrase: Phrase, text = phrase.text): Promise<Figure | undefined> {
  const { context } = phrase.wording;
  const { model, grounder } = context.knowledge;
  const plain = await phrase.resolve(text);
  if (plain?.plan.measures.length) return figureOf(plain, model);

  const words = phrase.plain(text);
  const grounding = await grounder.ground(words, context);
  const starts = mentionsOf(grounding, 'member')
    .filter(({ target }) => target.kind === 'dimension' && target.type === 'number')
    .map(({ from }) => grounding.words[from]?.start ?? 0);
  for (const at of new Set(starts)) {
    const reading = await phrase.resolve(`${words.slice(0, at)}${PROBE.word} ${words.slice(at)}`);
    const found = reading && figureOf(reading, model);
    const column = dimensionAt(model, found?.quantity.member);
    if (!found || !column || found.quantity.percentile !== PROBE.percentile) continue;
    const aggregate = isSummed(column, model) ? 'sum' : 'avg';
    const quantity = { member: column.path, aggregate } as const;
    return { ...found, plan: { ...found.plan, measures: [quantity] }, quantity, column };
  }
  return undefined;
}

/** The first of several wordings that gives a figure which fits. */
export async function firstFigure(
  phrase: Phrase,
  texts: readonly (string | false | undefined)[],
  fits: (figure: Figure) => unknown = () => true,
): Promise<Figure | undefined> {
  for (const text of texts) {
    const figure = text ? await readFigure(phrase, text) : undefined;
    if (figure && fits(figure)) return figure;
  }
  return undefined;
}

function figureOf(reading: PlainReading, model: SemanticModel): Figure | undefined {
  const { measures, calculations = [], limit } = reading.plan;
  const [quantity, ...more] = measures;
  const testsTotals = selectsGroups(reading.plan, model);
  if (!quantity || more.length + calculations.length > 0 || limit || testsTotals) return undefined;
  return { ...reading, quantity, plan: { ...reading.plan, order: undefined } };
}

/** After "number of orders", other words must not have turned the count into something else. */
export function countsRowsOf(cube: Cube, { quantity }: Figure): boolean {
  return quantity.member === countOf(cube).quantity.member;
}

function isSummed(column: Dimension, model: SemanticModel): boolean {
  const measures = findCube(model, column.cube)?.measures ?? [];
  return measures.some(({ path }) => summedColumn({ member: path }, model) === column);
}

/** The column that a measure simply adds up. */
function summedColumn({ member }: Quantity, model: SemanticModel): Dimension | undefined {
  const measure = findMember(model, member);
  if (measure?.kind !== 'measure' || measure.type !== 'sum' || measure.filters.length > 0) return;
  return findCube(model, measure.cube)?.dimensions.find(
    ({ sql, name, public: shown }) => shown && [sql, `{${name}}`].includes(measure.sql ?? ''),
  );
}

/** The column that gives each row its own value of the figure, if there is one. */
export function columnOf({ column, quantity }: Figure, model: SemanticModel) {
  return column ?? summedColumn(quantity, model);
}

/** A plan that lists these columns, and then the labels, for each row of the cube. */
export function rowPlan(plan: MetricQuery, cube: string, columns: readonly string[]): MetricQuery {
  const dimensions = [...columns.map((member) => ({ member })), ...plan.dimensions];
  return { ...plan, measures: [], dimensions, rowsOf: cube };
}
