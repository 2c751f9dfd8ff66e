import { nameWords, singular, type Mention } from '../../grounding/index.js';
import type { Comparison } from './comparison.js';
import { computes } from './dropped-aggregates.js';
import { callsAny, dropped, isComputed, type Facts, type Mismatch } from './facts.js';

type Superlative = Mention<'rank' | 'commonest'>;

const PLACES = ['second', 'third', 'fourth', 'fifth'];

/** The place that an ordinal names: 3 for "third" and for "3rd". */
export const placeOf = (word: string) => Number.parseInt(word) || PLACES.indexOf(word) + 2;

/** Each superlative, ordinal and order of the question must be in the query. */
export function droppedRankings(both: Comparison): Mismatch[] {
  return [...superlatives(both), ...recency(both), ...ordinals(both), ...orders(both)];
}

const picks = (facts: Facts, descending: boolean) => computes(facts, descending ? 'max' : 'min');
const finds = (facts: Facts, descending: boolean) =>
  facts.descending.includes(descending) || picks(facts, descending);

function* superlatives(both: Comparison): Generator<Mismatch> {
  const { facts } = both;
  const all = both.meant('rank', 'commonest');
  const rangeEnd = all.find((said) => endsRange(said, both));
  const asksOrder =
    rangeEnd !== undefined ||
    both.says('sort', 'direction') ||
    (facts.grouped && both.says('each'));
  for (const said of all) {
    if (said === rangeEnd || namesColumn(said, both)) continue;
    yield* otherScale(said, both);
    const ways = goesEitherWay(said, both) ? [true, false] : [said.descending];
    if (!ways.some((way) => finds(facts, way)))
      yield dropped(`The query does not find the ${both.quote(said)}.`);
    else if (!asksOrder && !keepsSome(said, both) && !ways.some((way) => picks(facts, way)))
      yield dropped(
        `The query sorts, but does not keep only the ${both.quote(said)}.`,
        false,
        isOfOne(said, both) ? { kind: 'unlimited' } : undefined,
      );
  }
}

/** A period or a value narrows what is ranked, and picks no one out of it. */
function keepsSome(said: Superlative, both: Comparison): boolean {
  const { limits, tests } = both.facts;
  const picking = isOfOne(said, both)
    ? tests.filter((it) => isComputed(it) && it.literals.some(({ type }) => type === 'number'))
    : tests;
  return limits.length + picking.length > 0;
}

/** "Youngest" goes by age, where a table of the query has one. */
function* otherScale(said: Superlative, both: Comparison): Generator<Mismatch> {
  const about = said.kind === 'rank' && both.at(said, 'rank').length === 1 ? said.about : [];
  const isScale = ({ name }: { name: string }) => about?.includes(name.toLowerCase());
  const { columns } = both.facts;
  const scale = columns.flatMap(({ origin }) => origin?.table.columns ?? []).find(isScale);
  const isOwn = both.startingAt(said.to, 'member').some(({ target }) => target.kind !== 'cube');
  if (scale && !isOwn && !columns.some(isScale))
    yield dropped(`${both.quote(said)} goes by ${scale.name}, which the query does not use.`);
}

/** "Which city has the most" and "our best day" ask for one. "The largest cities" leaves it open. */
function isOfOne({ from, to }: Superlative, both: Comparison): boolean {
  const before = both.said('member').filter((it) => it.to <= from);
  const ranked = before.length > 0 ? before : both.startingAt(to, 'grain');
  const nouns = ranked.map((it) => both.word(it.to - 1));
  return nouns.length > 0 && nouns.every((noun) => singular(noun) === noun);
}

/** In "from the oldest to the youngest", the last word only says where the order ends. */
function endsRange({ from, descending }: Superlative, both: Comparison): boolean {
  const before = both.word(from - 1) === 'the' ? from - 2 : from - 1;
  const hasStart = both.hasWord(/^from$/) || both.saysBefore(from, 'rank');
  return both.word(before) === 'to' && hasStart && both.facts.descending.includes(!descending);
}

/** As "minimum" does in `minimum_stay`. */
function namesColumn(said: Superlative, both: Comparison): boolean {
  const word = both.word(said.from);
  return (
    (both.echoes(said.from) && both.at(said, 'member').length > 0) ||
    both.facts.columns.some(({ name, origin }) => origin && nameWords(name).includes(word))
  );
}

function goesEitherWay(said: Superlative, both: Comparison): boolean {
  const names = both.facts.columns.flatMap(({ name }) => nameWords(name));
  // The oldest has the highest age, and the lowest date of birth; the top rank is the lowest.
  const isByBirth = said.kind === 'rank' && said.about?.includes('age') && !names.includes('age');
  const isByPlace = names.some((name) => name.includes('rank'));
  const isOnlyACount = both.word(said.from) === 'top' && both.said('rank').length > 1;
  const isByTime = both.recency.some(({ at }) => at === said.to);
  return isByPlace || isOnlyACount || isByTime || both.says('direction') || isByBirth === true;
}

function* recency(both: Comparison): Generator<Mismatch> {
  for (const { at, descending } of both.recency) {
    if (both.echoes(at) || both.says('direction') || finds(both.facts, descending)) continue;
    yield dropped(`The query does not find the ${both.quote({ from: at, to: at + 1 })}.`);
  }
}

function* ordinals(both: Comparison): Generator<Mismatch> {
  const { facts } = both;
  for (const { from, to } of both.meant('ordinal')) {
    if (both.startingAt(to, 'rank', 'commonest').length === 0) continue;
    const place = placeOf(both.word(from));
    // "The second and third" starts at the earlier of the two.
    const skips = facts.offsets.some((offset) =>
      both.said('ordinal').length > 1 ? offset < place : offset === place - 1,
    );
    if (!skips && !callsAny(facts, 'row_number', 'rank', 'dense_rank', '<', '>'))
      yield dropped(`The query does not find the ${both.quote({ from, to: to + 1 })}.`);
  }
}

function* orders(both: Comparison): Generator<Mismatch> {
  const { descending } = both.facts;
  for (const said of both.meant('direction', 'sort')) {
    const fits =
      said.kind === 'sort' ? descending.length > 0 : descending.includes(said.descending);
    if (!fits && !both.echoes(said.from))
      yield dropped(`The query is not sorted as ${both.quote(said)} asks.`);
  }
}
