import { membersOf, type SemanticModel } from '../../../semantic/index.js';
import type { UnreadWords } from './unread-words.js';

const POLITE = '(?:(?:please|and|now|then|ok|okay|can you|could you|would you|lets|let us) )*';
const VERB = new RegExp(`^${POLITE}(?:forecast|predict|project|extrapolate|estimate)$`);
const NOUN =
  /^(?:(?:make|create|build|run|do|generate|produce) )?(?:(?:an?|the|our) )?(?:forecasts?|forecasted|predictions?|predicted|projections?|projected|outlook|expected)(?: of| for)?$/;
const STEMS = /forecast|predict|project|extrapolate/;
const FUTURE =
  /^(?:will|(?:is|are)(?: we| there)? (?:going|likely|expected) to|going to|(?:do|can|should) (?:we|you|i) expect(?: to)?)(?: we| there| i)?(?: be| have| get| see| make| sell| earn| receive)?$/;
/** What may follow "will be": anything else, as in "will be renewed", is about dated rows. */
const AFTER_FUTURE =
  /^(?:$|(?:next|this|tomorrow|today|in|on|for|over|during|by|per|each|at|until|through|\d+)\b)/;

/**
 * How sure it is that a forecast is meant. "Project" is as often a noun, and any of these words is
 * doubtful where the data has something of that name.
 */
type Cue = 'sure' | 'likely' | 'doubtful';

/** Strikes the words that ask for a forecast, if there are any. */
export function takeCue(words: UnreadWords, model: SemanticModel): Cue | undefined {
  const verb = words.find((phrase, { from }) =>
    from === 0 && VERB.test(phrase) ? phrase : undefined,
  );
  if (verb) words.strike(verb);
  if (takeFuture(words)) return 'sure';
  const cue = verb ?? words.find((phrase) => (NOUN.test(phrase) ? phrase : undefined));
  if (!cue) return undefined;
  // In "revenue forecast for the West" the last word belongs to what follows.
  words.strike(cue.meaning.endsWith(' for') ? { ...cue, to: cue.to - 1 } : cue);
  const stem = STEMS.exec(cue.meaning)?.[0];
  const names = model.cubes.flatMap((cube) => [cube, ...membersOf(cube)]).map(({ name }) => name);
  if (!stem || words.namesData(cue) || names.some((name) => name.toLowerCase().includes(stem)))
    return 'doubtful';
  return cue.meaning.endsWith('project') ? 'likely' : 'sure';
}

function takeFuture(words: UnreadWords): boolean {
  const will = words.find((phrase, span) =>
    span.from > 0 && FUTURE.test(phrase) && !words.namesData(span, 'value') ? phrase : undefined,
  );
  if (!will) return false;
  const isWhole = / (be|have|get|see|make|sell|earn|receive|expect)$/.test(will.meaning);
  const end = isWhole
    ? will
    : words.find(
        (phrase, { from }) => (from >= will.to && /^(be|look like)$/.test(phrase)) || undefined,
      );
  const takesObject = will.meaning.endsWith('expect') || (will.from === 1 && isWhole);
  if (!end || !(takesObject || AFTER_FUTURE.test(words.after(end)))) return false;
  words.strike(will);
  words.strike(end);
  return true;
}
