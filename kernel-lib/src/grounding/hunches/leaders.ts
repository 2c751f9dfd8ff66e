import type { Measure } from '../../semantic/index.js';
import type { Mention, Span, Target } from '../mention.js';
import { called, isOfGoods, UNITS_SOLD } from './roundabout.js';
import { matchOf, namedBefore, namedFrom, wordAt, type Match, type Scene } from './scene.js';
import { takingsOf } from './takings.js';

const THINGS = /^(item|thing)s?$/;

function ranking({ from, to, text }: Match, usual: Measure | undefined): Mention[] {
  const descending = !/worst|least|lowest|bottom|slowest|fewest/.test(text);
  return usual ? [{ kind: 'rank', descending, usual, from, to }] : [];
}

const naming = ({ from, to }: Span, targets: readonly Target[]): Mention[] =>
  targets.flatMap((target) =>
    target.kind === 'cube' ? { kind: 'member', target, partial: false, from, to } : [],
  );

const startsKindOfGoods = ({ mentions }: Scene, at: number) =>
  mentions.some((it) => it.from === at && it.kind === 'value' && isOfGoods(it.dimension));

const revenueOf = (scene: Scene) => [...called(scene, 'revenue'), ...takingsOf(scene.model)][0];

/** "Best sellers" are the products with the most units sold. Of stores, it could as well be revenue. */
export function bestSellers(scene: Scene): Mention[] {
  const [units] = called(scene, ...UNITS_SOLD);
  const { selling } = matchOf(
    scene,
    /\b(?<selling>(?:best|top|worst|lowest|slowest) selling|(?:fastest|slowest) moving|bestselling|(?<=top \w+ )selling)\b/d,
  );
  const { rank, sellers } = matchOf(
    scene,
    /\b(?<rank>best|top|worst|bottom) (?:\w+ )?(?<sellers>sellers?)\b/d,
  );
  const areGoods = (at: number) =>
    namedFrom(scene, at).some(isOfGoods) ||
    THINGS.test(wordAt(scene, at)) ||
    startsKindOfGoods(scene, at);
  return [
    ...(selling && areGoods(selling.to) ? ranking(selling, units) : []),
    ...(units && rank && sellers && scene.loose.includes(sellers.from)
      ? [...ranking(rank, units), ...naming(sellers, scene.named('product'))]
      : []),
  ];
}

/** What "sold the most" goes by units if it is, or sold, a product, and by revenue if money is named. */
export function soldMost(scene: Scene): Mention[] {
  const { sold, money } = matchOf(
    scene,
    /\b(?<sold>(?:sold|sells?) (?:the )?(?:most|best|least|worst|fewest))\b(?:.* in (?<money>dollars|euros|pounds))?/d,
  );
  if (!sold || namedFrom(scene, sold.to).length > 0) return [];
  if (money) return ranking(sold, revenueOf(scene));
  const subject = namedBefore(scene, sold.from);
  const isOfUnits =
    startsKindOfGoods(scene, sold.to) ||
    (subject.length > 0 ? subject.every(isOfGoods) : THINGS.test(wordAt(scene, sold.from - 1)));
  return isOfUnits ? ranking(sold, called(scene, ...UNITS_SOLD)[0]) : [];
}

/** "Our biggest spenders" and "the highest grossing store" go by revenue. */
export function bigEarners(scene: Scene): Mention[] {
  const { rank, spenders } = matchOf(
    scene,
    /\b(?<rank>biggest|top|highest|largest) (?:\w+ )?(?<spenders>spenders?)\b/d,
  );
  const { grossing } = matchOf(scene, /\b(?<grossing>(?:top|highest|lowest) grossing)\b/d);
  if (grossing) return ranking(grossing, revenueOf(scene));
  return rank && spenders && scene.loose.includes(spenders.from) && revenueOf(scene)
    ? [...ranking(rank, revenueOf(scene)), ...naming(spenders, scene.named('customer'))]
    : [];
}

/** In a shop, "which items" are products, though "how many items" are units. */
export function wares(scene: Scene): Mention[] {
  return scene.loose.flatMap((from) =>
    THINGS.test(wordAt(scene, from)) &&
    !scene.words
      .slice(0, from)
      .some(
        ({ folded }) =>
          /^(many|number|count|per|total|most|fewest)$/.test(folded) &&
          wordAt(scene, from - 1) !== 'expensive',
      ) &&
    called(scene, ...UNITS_SOLD)[0]
      ? naming({ from, to: from + 1 }, scene.named('product'))
      : [],
  );
}
