import {
  mentionsOf,
  targetOf,
  typedText,
  type Grounding,
  type Span,
} from '../../grounding/index.js';
import { findCube, type MetricQuery } from '../../semantic/index.js';
import type { Inquiry } from '../inquiry.js';
import { timeOf } from '../period-coverage.js';
import { isOnGroups, rootOf } from '../plan-parts.js';
import { PLACING } from './pointers.js';
import { sketch, type Sketch } from './sketch.js';

export const ALL_TIME = /\b(ever|all time|overall|in total|altogether|today|now|currently)\b/i;
/** After a step about one place, these widen the place, and keep its period. */
const ALL_PLACES = /\b(overall|in total|altogether|everywhere|company[- ]wide)\b/i;
/** The analysis whose finding a later "which…?" is about, even with no word to say so. */
export const EXPLAINS = 'why';

export function losesCondition(own: Sketch, earlier: Sketch, { context }: Inquiry): boolean {
  const tested = ({ filters = [], segments = [] }: Partial<MetricQuery> = {}) => [
    ...filters.filter((it) => !isOnGroups(it, context.knowledge.model)).map((it) => it.member),
    ...segments,
  ];
  // Of words that the rules cannot read, nobody knows what they test.
  if (!earlier.plan) return true;
  return (
    !earlier.analysis &&
    !ALL_PLACES.test(own.words) &&
    tested(earlier.plan).some((it) => !tested(own.plan).includes(it))
  );
}

export function isDatedAlike({ plan }: Sketch, earlier: Sketch, { context }: Inquiry): boolean {
  const { model } = context.knowledge;
  const time = plan && findCube(model, rootOf(plan, model))?.timeDimension;
  return time === earlier.plan?.dimensions[0]?.member;
}

/** "Revenue in the West last month, and how many orders?" means the West's orders, last month. */
export async function inScene(
  own: Sketch,
  earlier: Sketch,
  leans: boolean,
  inquiry: Inquiry,
): Promise<Sketch> {
  const { places, period } = sceneOf(earlier.grounding);
  const named = mentionsOf(own.grounding, 'member', 'value').map(targetOf);
  const isWidened = places.length > 0 && ALL_PLACES.test(own.words);
  const isOpen =
    mentionsOf(own.grounding, 'period').length === 0 && (isWidened || !ALL_TIME.test(own.words));
  const mayBeDated = period !== undefined && isOpen && (own.analysis ?? EXPLAINS) === EXPLAINS;
  const dated = mayBeDated ? await sketch(`${own.words} ${period}`, inquiry) : undefined;
  // Last month's customers, by the day of signing up, are no part of last month's revenue.
  const dateOf = ({ plan, grounding }: Sketch) =>
    plan ? plan.periods?.[0]?.member : timeOf(grounding, inquiry.context.knowledge.model)?.path;
  const sharesDates = dated?.plan !== undefined && dateOf(dated) === dateOf(earlier);
  const timed = sharesDates ? dated : own;
  const unsaid = places.filter(
    ({ dimension }) =>
      !named.some(
        (it) => it === dimension || (it.kind === 'cube' && it.labelDimension === dimension.path),
      ),
  );
  if (isWidened || unsaid.length === 0 || !(leans || sharesDates)) return timed;
  const placed = await sketch(
    [timed.words, ...new Set(unsaid.map(({ words }) => words))].join(' '),
    inquiry,
  );
  // Nobody asks for one figure twice: after "revenue in the West", "total revenue" is everywhere's.
  if (JSON.stringify(placed.plan) === JSON.stringify(earlier.plan) && !placed.analysis)
    return timed;
  return placed.plan || leans ? placed : timed;
}

/** The words of a step that a later one may take for granted. */
export function sceneOf(grounding: Grounding) {
  const { words } = grounding;
  const placed = ({ from, to }: Span): Span | undefined => {
    const lead = from - (words[from - 1]?.folded === 'the' ? 2 : 1);
    return PLACING.test(words[lead]?.folded ?? '') ? { from: lead, to } : undefined;
  };
  const [period, rival] = mentionsOf(grounding, 'period');
  const values = mentionsOf(grounding, 'value');
  // "In the West" sets the scene. "Cancelled orders" does not, nor does one of a list or a negation.
  const isPlain = mentionsOf(grounding, 'not', 'or', 'and', 'versus').length === 0;
  const places = values.flatMap((value) => {
    const span = isPlain && placed(value);
    return span ? [{ words: typedText(grounding, span), dimension: value.dimension }] : [];
  });
  const members = mentionsOf(grounding, 'member');
  const figures = members.filter(({ target }) => target.kind === 'measure');
  // In "the top products by revenue", the products are not counted.
  const plain = figures.filter(
    ({ from }) => !members.some((it) => it.from === from && it.target.kind === 'cube'),
  );
  const metrics = plain.length > 0 ? plain : figures.slice(-1);
  const [metric] = new Set(metrics.map(({ from }) => from)).size === 1 ? metrics : [];
  // The metric of "online revenue" is all of that.
  const qualifiers = [...values, ...members.filter(({ target }) => target.kind === 'segment')];
  const qualified = ({ from, to }: Span): Span => {
    const before = isPlain && qualifiers.find((it) => it.to === from && !placed(it));
    return before ? qualified({ from: before.from, to }) : { from, to };
  };
  return {
    places,
    period: period && !rival ? typedText(grounding, placed(period) ?? period) : undefined,
    metric: metric && typedText(grounding, qualified(metric)),
  };
}
