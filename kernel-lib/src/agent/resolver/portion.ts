import { isDeepStrictEqual } from 'node:util';
import { namesAnAmount } from '../../grounding/index.js';
import { cubeOf, findCube, findMember, leadsToOne } from '../../semantic/index.js';
import type { Cube, Filter, RowTests, SemanticModel } from '../../semantic/index.js';
import { cubeNamedBy } from './claims.js';
import { countOf, countsDistinct, countsRows, type Operand, type Placed } from './clause.js';
import { ensure } from './draft.js';
import { isCoordinated, meaningfulLead } from './head.js';
import { soleKey } from './keys.js';
import { ownRate } from './own-rate.js';
import type { Read, Reading } from './resolve.js';
import { measureOperand } from './terms.js';

const isTest = ({ kind }: Placed) => /^(condition|segment|related|denial)$/.test(kind);
const isAsserted = ({ lead, followsVerb }: Placed) =>
  followsVerb === true || lead.some((word) => /^(is|are|was|were|do|does|did)$/.test(word));

/**
 * "What percentage of orders were cancelled?" is read twice, with the part's words and without.
 * The filters that only the first reading has are the part's. Throws `Doubtful` if that is unclear.
 */
export function readPortion(
  said: readonly Placed[],
  words: readonly string[],
  read: Read,
  model: SemanticModel,
): Omit<Reading, 'used'>[] {
  const at = said.findIndex(({ kind }) => kind === 'portion');
  const portion = said[at];
  const place = said.findIndex(
    (it, index) => index > at && (it.kind === 'quantity' || cubeNamedBy(it)),
  );
  const noun = said[place];
  ensure(
    portion?.kind === 'portion' &&
      noun &&
      said.slice(0, at).every(({ kind }) => /^(group|period)$/.test(kind)),
  );
  // In "of shops in Leeds have orders", the orders are not the whole.
  ensure(meaningfulLead(noun).every((word) => word === 'of'));
  const rows = cubeNamedBy(noun);
  const operand =
    noun.kind === 'quantity' ? noun.operand : rows && !namesAnAmount(rows) && countOf(rows);
  ensure(operand && addsUp(operand));
  const whole: Placed = { kind: 'quantity', operand, lead: noun.lead };
  const clauses = said.with(place, whole).toSpliced(at, 1);

  const event = eventBeforePlaces(clauses, place - 1);
  const part = event ? [event] : partOf(clauses, place - 1, words);
  const rest = clauses.filter((clause) => !part.includes(clause));
  const cheapest = (some: readonly Placed[]) => read(some).sort((a, b) => a.cost - b.cost)[0];
  const [all, some] = [cheapest(rest), cheapest(clauses)];
  ensure(
    all && some && all.query.measures.length === 1 && !all.query.calculations && !all.query.limit,
  );
  ensure(
    (['measures', 'dimensions', 'periods'] as const).every((key) =>
      isDeepStrictEqual(all.query[key], some.query[key]),
    ),
  );
  const added = <Item>(fewer: readonly Item[] = [], more: readonly Item[] = []) => {
    ensure(fewer.every((old) => more.some((it) => isDeepStrictEqual(it, old))));
    return more.filter((it) => !fewer.some((old) => isDeepStrictEqual(it, old)));
  };
  const base = findCube(model, cubeOf(operand.target));
  ensure(base);
  const tests = {
    filters: added(all.query.filters, some.query.filters),
    segments: added(all.query.segments, some.query.segments),
  };
  ensure(tests.filters.length + tests.segments.length > 0);
  ensure(
    !all.query.dimensions.some(({ member }) => tests.filters.some((it) => it.member === member)),
  );

  const rate = ownRate(base, operand, tests, words, model);
  ensure(rate ?? !event);
  // A project's percentages are fractions that are shown as such.
  const hasRates = model.cubes.some(({ measures }) =>
    measures.some(({ format }) => format === 'percent'),
  );
  const unit = portion.isPercent && !hasRates && { unit: { name: '%', factor: 100 } };
  const quantity = {
    ...operand.quantity,
    where: ofOwnRows(base, tests, model),
    per: operand.quantity,
    ...unit,
  };
  const figure = rate ? measureOperand(rate) : { ...operand, quantity };
  return read(rest.map((it) => (it === whole ? { ...whole, operand: figure } : it))).map(
    (reading) => ({
      ...reading,
      cost: reading.cost + some.cost - all.cost,
      part: some.request.conditions,
    }),
  );
}

const addsUp = (operand: Operand) =>
  countsRows(operand) ||
  countsDistinct(operand) ||
  (operand.quantity.aggregate ?? (operand.target.kind === 'measure' && operand.target.type)) ===
    'sum';

/** In "were returned in the West", the place is the whole's, if the project has a rate of returns. */
function eventBeforePlaces(clauses: readonly Placed[], whole: number): Placed | undefined {
  const [event, ...places] = clauses.slice(whole + 1).filter(isTest);
  const isPlace = (it: Placed) =>
    it.kind === 'condition' && /^(in|on|at|for)$/.test(meaningfulLead(it).join(' '));
  return event &&
    !isPlace(event) &&
    event.kind !== 'denial' &&
    places.length > 0 &&
    places.every(isPlace)
    ? event
    : undefined;
}

/** The clauses that say which rows are the part: the only test, or all from the main verb on. */
function partOf(clauses: readonly Placed[], whole: number, words: readonly string[]): Placed[] {
  const isOpener = (it: Placed, at: number) => isTest(it) && clauses[at - 1]?.kind !== 'denial';
  const openers = clauses.filter(isOpener);
  const asserted = openers.filter(
    (it) => clauses.indexOf(it) > whole && isAsserted(it) && !isCoordinated(it),
  );
  // In "of shops in Leeds have orders", the verb is within the last clause.
  const last = openers.at(-1);
  const saysHave = words.some((word) => /^(have|has|had)$/.test(word));
  if (asserted.length === 0 && saysHave && last?.kind === 'related') asserted.push(last);
  const [first, rival] = openers.length === 1 ? openers : asserted;
  ensure(first && !rival);
  const from = clauses.indexOf(first);
  if (from < whole) return [first];
  // In "were cancelled at JFK", the place may be the whole's.
  ensure(openers.every((it) => clauses.indexOf(it) <= from || isCoordinated(it)));
  const names = clauses[from - 1];
  const start = names && from - 1 > whole && cubeNamedBy(names) ? from - 1 : from;
  return clauses.slice(start).filter((it) => isTest(it) || cubeNamedBy(it));
}

/** Tests of related rows become one test of each row's key. */
function ofOwnRows(
  base: Cube,
  tests: Required<Omit<RowTests, 'periods'>>,
  model: SemanticModel,
): RowTests {
  const paths = [...tests.filters.map(({ member }) => member), ...tests.segments];
  const isOwn = (path: string) => {
    const member = findMember(model, path);
    ensure(member && member.kind !== 'measure');
    return leadsToOne(model, base.name, member.cube);
  };
  ensure(tests.filters.every(({ aggregate }) => !aggregate));
  if (paths.every(isOwn)) return tests;
  const member = soleKey(base)?.path;
  ensure(member);
  const query = { measures: [], dimensions: [{ member }], ...tests };
  return { filters: [{ member, operator: 'in', values: [], query } satisfies Filter] };
}
