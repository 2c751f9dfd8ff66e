import type { Grounding } from '../../grounding/index.js';
import type { SemanticModel } from '../../semantic/index.js';
import { afterwordAt, withAfterword } from './afterword.js';
import type { Placed } from './clause.js';
import { unlessDoubtful } from './draft.js';
import { editRequest } from './follow-up.js';
import { parseQuestion } from './grammar.js';
import type { Parse } from './parser.js';
import { withPickedThings } from './picked-things.js';
import { readPortion } from './portion.js';
import { readingsOf } from './readings.js';
import { toRequest, type Request } from './request.js';
import type { Reading } from './resolve.js';
import { bearsOutVerbs } from './verb-doubts.js';
import { isDoubtfullyWorded } from './word-doubts.js';

type Finish = (said: Request) => (Request | undefined)[];

/** Every reading of the simplest shape that has any: one query, or else one with queries inside. */
export function readAll(grounding: Grounding, model: SemanticModel, earlier?: Request): Reading[] {
  const { words } = grounding;
  const readParse = ({ value, cost, used }: Parse<Placed[]>, finish: Finish, mayNest: boolean) => {
    const flat = (clauses: readonly Placed[], end: Finish = (it) => [it]) => {
      const said = toRequest(clauses, words, model);
      if (!said || isDoubtfullyWorded(said, used, grounding, model)) return [];
      return end(said).flatMap((request) => (request ? readingsOf(request, model) : []));
    };
    const nested = (clauses: readonly Placed[], end?: Finish) =>
      withPickedThings(clauses, flat, model).flatMap((picked) =>
        flat(picked.clauses, end).map((one) => ({ ...one, cost: one.cost + picked.cost })),
      );
    const either = (clauses: readonly Placed[]) =>
      firstFound(
        () => flat(clauses),
        () => nested(clauses),
      );
    const said = words.map(({ folded }) => folded);
    const deep = () =>
      value.some(({ kind }) => kind === 'portion')
        ? unlessDoubtful(() => readPortion(value, said, either, model))
        : nested(value, finish);
    return (mayNest ? deep() : flat(value, finish))
      .map((one) => ({ ...one, cost: one.cost + cost, used }))
      .filter((reading) => bearsOutVerbs(reading, grounding, model));
  };
  const readUpTo = (to: number, finish: Finish) => {
    const parses = parseQuestion(grounding, model, { from: 0, to });
    const readEach = (mayNest: boolean) => parses.flatMap((it) => readParse(it, finish, mayNest));
    return firstFound(
      () => readEach(false),
      () => (earlier ? [] : readEach(true)),
    );
  };

  const whole = readUpTo(words.length, (said) => [earlier ? editRequest(earlier, said) : said]);
  const from = whole.length > 0 || earlier ? undefined : afterwordAt(grounding);
  if (from === undefined) return whole;
  const afterwords = parseQuestion(grounding, model, { from, to: words.length });
  // A percentage is read without what comes after it, which must not be passed over.
  return readUpTo(from, (said) => afterwords.map(({ value }) => withAfterword(said, value))).filter(
    ({ part }) => !part,
  );
}

function firstFound<Item>(first: () => Item[], second: () => Item[]): Item[] {
  const found = first();
  return found.length > 0 ? found : second();
}
