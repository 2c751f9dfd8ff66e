import type { Masked } from '../../egress/index.js';
import {
  daysIn,
  foldedWords,
  mentionsOf,
  typedText,
  unlinkedWords,
} from '../../grounding/index.js';
import type { English, Grounding } from '../../grounding/index.js';
import type { Knowledge } from '../context.js';
import type { LookedUp } from './look-up-values.js';
import { textSpan } from './public-question.js';

const TOKEN = /[\p{L}\p{N}]+(?:(?:[-_./]|,(?=\d{3}))[\p{L}\p{N}]+)*/gu;
const LONG_NUMBER = /^[1-9]\d{3,}(\.\d+)?$/;
const CODE = /\d.*\d.*\d/;
const SHORT_FIGURE = /^\d{1,3}(\.\d+)?(-\d{1,3})?(-?\p{L}+)?$/u;

/** What a question may hold of the data although grounding matched it to nothing. */
export function unmatchedValues(
  { grounding, isSure }: LookedUp,
  { model, grounder }: Knowledge,
  english: English,
): Masked[] {
  const strange = unlinkedWords(grounding).filter((at) => {
    const { folded = '' } = grounding.words[at] ?? {};
    return /^\p{L}{3,}$/u.test(folded) && !english.has(folded);
  });
  const personal = model.cubes.flatMap(({ dimensions }) => dimensions.filter((it) => it.personal));
  const personalWords = new Set(
    (strange.length > 0 ? personal : []).flatMap(
      (dimension) => grounder.values.valuesOf(dimension)?.values.flatMap(foldedWords) ?? [],
    ),
  );
  const words = strange
    .filter((at) => !isSure || personalWords.has(grounding.words[at]?.folded ?? ''))
    .map((from): Masked => {
      const span = { from, to: from + 1 };
      return { ...textSpan(grounding, span), kind: 'text', values: [typedText(grounding, span)] };
    });
  const hasPersonalDate = personal.some(({ type }) => type === 'time');
  return [...words, ...figures(grounding), ...(hasPersonalDate ? days(grounding) : [])];
}

/** Columns of numbers are not indexed, so any long number or code is taken for one of theirs. */
function figures(grounding: Grounding): Masked[] {
  const explained = mentionsOf(grounding, 'period', 'member', 'value').map((mention) =>
    textSpan(grounding, mention),
  );
  return [...grounding.question.matchAll(TOKEN)].flatMap(({ 0: token, index: start }): Masked[] => {
    const span = { start, end: start + token.length };
    if (explained.some((each) => each.start <= start && span.end <= each.end)) return [];
    const digits = token.replaceAll(',', '');
    if (LONG_NUMBER.test(digits)) return [{ ...span, kind: 'number', values: [digits] }];
    const hasUnit = mentionsOf(grounding, 'unit').some(
      (unit) => textSpan(grounding, unit).end === span.end && /^[\d.]+\p{L}+$/u.test(digits),
    );
    const isCode = CODE.test(token) && !SHORT_FIGURE.test(token) && !hasUnit;
    return isCode ? [{ ...span, kind: 'id', values: [token] }] : [];
  });
}

/** One day, with its year, can be a date of birth. */
function days(grounding: Grounding): Masked[] {
  return mentionsOf(grounding, 'period').flatMap((period): Masked[] => {
    const { from, before } = period.range;
    if (!from || !before || !/\d{4}/.test(typedText(grounding, period))) return [];
    const isOneDay = daysIn({ from, before }) === 1;
    return isOneDay ? [{ ...textSpan(grounding, period), kind: 'date', values: [from] }] : [];
  });
}
