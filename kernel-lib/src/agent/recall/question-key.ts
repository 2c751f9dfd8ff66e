import { fold, mentionsOf, singular, typedText } from '../../grounding/index.js';
import type { Clock, Grounding, Mention, Span } from '../../grounding/index.js';
import type { SemanticModel } from '../../semantic/index.js';
import { resolve } from '../resolver/resolve.js';
import { canonical } from './checksum.js';
import { periodKey } from './ranges.js';

/** Words that are dropped wherever they stand. "Any", "all", "from" and "to" are not among them. */
const IDLE =
  /^(,|an?|the|our|my|we|please|do|does|did|there|is|are|was|were|be|been|that|which|their|its|overall|in total|altogether)$/;
/** Dropped unless a number, or nothing, follows: "in 5 days" is not "for 5 days". */
const PREPOSITION = /^(of|in|on|at|for|during)$/;
const NEVER_AN_OPENING = /^(any|ever|either|exactly|how much)$/;
/** Keywords whose wordings all mean the same. Of the rest, "most orders" is not "largest orders". */
const INTERCHANGEABLE = /^(aggregate|compare|bound|every|grain|distinct|direction|match|unit|and)$/;
const ROLE = /^(from|to|into)$/;

/** A stretch of words, with everything that it could mean. */
interface Term extends Span {
  readonly said: string;
  readonly meanings: readonly Mention[];
}

/** Two questions that share a key ask the same. Whatever is not known to be idle is kept, in order. */
export function questionKeys(grounding: Grounding, model: SemanticModel, clock: Clock) {
  const terms = termsOf(grounding);
  const keyOf = (term: Term) => termKey(term, grounding, clock);
  const opening = terms.findIndex((term, at) => !isOpening(term, terms[at + 1]));
  const kept = terms.filter((term, at) => at >= opening && !isIdle(term, terms[at + 1]));
  // The words do not show what brackets group.
  const bracketed = /\(.*\b(or|and)\b.*\)/is.test(grounding.question) && fold(grounding.question);
  const keys = [canonical([kept.map(keyOf), bracketed])];

  // The rules may read two word orders as one query. What sets twins apart must still agree.
  const resolution = resolve(grounding, model);
  if (resolution.kind === 'resolved' && !bracketed) {
    const { query } = resolution.reading;
    const periods = query.periods?.map(({ member }) => member);
    const telling = terms.filter(
      (term) => ROLE.test(term.said) || has(term, 'value', 'period', 'number', 'not', 'aside'),
    );
    keys.push(canonical([{ ...query, periods }, telling.map(keyOf).sort()]));
  }
  return keys;
}

function termsOf({ words, mentions }: Grounding): Term[] {
  const terms: Term[] = [];
  for (let from = 0; from < words.length;) {
    const starting = mentions.filter((mention) => mention.from === from);
    const to = Math.max(from + 1, ...starting.map((mention) => mention.to));
    const said = words.slice(from, to).map(({ folded }) => folded);
    const meanings = starting.filter((mention) => mention.to === to);
    terms.push({ from, to, said: said.join(' '), meanings });
    from = to;
  }
  return terms;
}

const has = (term: Term | undefined, ...kinds: Mention['kind'][]) =>
  term?.meanings.some(({ kind }) => kinds.includes(kind)) ?? false;

const isLittle = ({ meanings }: Term) =>
  meanings.length > 0 && meanings.every(({ kind }) => /^(filler|link|and)$/.test(kind));

/** As "could you please show me" is. */
function isOpening(term: Term, next: Term | undefined): boolean {
  if (term.said === 'how much') return !next || isIdle(next, term) || isMeasure(next);
  const isFiller = isLittle(term) && has(term, 'filler') && !NEVER_AN_OPENING.test(term.said);
  return isFiller || isIdle(term, next);
}

const isMeasure = ({ meanings }: Term) =>
  meanings.every((each) => each.kind === 'member' && each.target.kind === 'measure');

function isIdle(term: Term, next: Term | undefined): boolean {
  if (!isLittle(term)) return false;
  const isLeadIn = next !== undefined && (!has(next, 'number') || has(next, 'period'));
  return IDLE.test(term.said) || (PREPOSITION.test(term.said) && isLeadIn);
}

function termKey(term: Term, grounding: Grounding, clock: Clock): string[] {
  const { said, meanings } = term;
  const last = said.split(' ').at(-1) ?? '';
  // "The top store" is one, and "the top stores" are several.
  const counts = mentionsOf(grounding, 'rank', 'commonest').length > 0;
  const plural = counts && singular(last) !== last ? 's' : '';
  if (meanings.length === 0) {
    const typed = typedText(grounding, term);
    return [
      /^\p{Ll}{4,}$/u.test(said) && !/^[A-Z]+$/.test(said) ? singular(said) + plural : fold(typed),
    ];
  }
  const keys = meanings.map((meaning) => {
    switch (meaning.kind) {
      case 'member': {
        const { target } = meaning;
        if (target.kind === 'measure') return target.path;
        return (target.kind === 'cube' ? target.name : target.path) + plural;
      }
      case 'value':
        return canonical([meaning.dimension.path, meaning.stored[0] ? meaning.stored : said]);
      case 'period':
        return periodKey(meaning.range, clock);
      case 'number':
        // Version 1.10 is not 1.1.
        return /^[\d.-]+$/.test(said) ? said : String(meaning.value);
      case 'quoted':
        return has(term, 'value') ? [] : `"${meaning.text}`;
      case 'count':
        return said === 'amount of' ? said : 'count';
      default:
        return INTERCHANGEABLE.test(meaning.kind) && !has(term, 'rank')
          ? canonical({ ...meaning, from: undefined, to: undefined })
          : said;
    }
  });
  return [...new Set(keys.flat())].sort();
}
