import {
  day,
  daysIn,
  GRAINS,
  lastDayBefore,
  mentionsOf,
  readPeriod,
  stepBack,
} from '../../../grounding/index.js';
import type { Sides } from '../../../analysis/index.js';
import type { Clock, DateRange, Mention, Span } from '../../../grounding/index.js';
import { askBack } from '../declined.js';
import type { Sentence } from './sentence.js';
import type { Settings } from './settings.js';

export const AGAINST = '(?:than|vs|versus|against|(?:as |when )?compared? (?:with|to)|relative to)';
const UNIT = '(day|week|month|quarter|year)';
const STEP = new RegExp(
  `(?:${AGAINST}|from|over|on) (?:it was )?(?:in )?(?:the )?(?:(?:previous|prior|preceding) ${UNIT}|${UNIT} before|(?:a|one|1) ${UNIT} (?:ago|earlier)` +
    `|(?:same \\w+|this time) (?:of )?(?:last ${UNIT}|a ${UNIT} ago))|${UNIT} (?:over|on) ${UNIT}|yoy|mom|wow|qoq|${AGAINST} (?:usual|before|normal|the (?:previous|prior) period)`,
);
const LEADS_IN = /^(in|for|during|on|the|it|they|was|were)$/;
const COMPARES = /^(than|vs|versus|against|compared?|with|to|relative|from|as|when)$/;

export interface NamedPeriods extends Pick<Settings, 'step' | 'compares'> {
  /** Its words stay in the sentence, as only the resolver can tell which date they go by. */
  readonly subject?: DateRange;
  readonly baseline?: DateRange;
}

type Period = Mention<'period'>;

/** Takes the words that name what a period is compared with. */
export function takePeriods(sentence: Sentence, subjectFirst: boolean, clock: Clock): NamedPeriods {
  const [stepped] = sentence.find(STEP);
  if (stepped) sentence.take(stepped);
  const lastUnit =
    stepped?.text.match(new RegExp(`\\b${UNIT}\\b`, 'g'))?.at(-1) ??
    /^[ymwq](?=o.$)/.exec(stepped?.text ?? '')?.[0];
  const step = GRAINS.find((grain) => lastUnit && grain.startsWith(lastUnit));
  const periods = mentionsOf(sentence.grounding, 'period').filter(
    ({ from, to }) => sentence.word(from) && sentence.word(to - 1) && !isAmount(sentence, from),
  );
  const [first, second, ...more] = [...periods, ...comparedMay(sentence, clock)];
  if (more.length > 0 || (second && step))
    askBack('That names more than two periods. Which two should be compared?');
  if (!first) return { step, compares: step ? 'latest' : 'periods' };

  const ends = !second && !step ? endsOf(first, clock) : undefined;
  if (ends) {
    sentence.take(first, `in ${ends.after.phrase}`);
    return {
      compares: 'periods',
      subject: ends.after,
      baseline: ends.before,
    };
  }
  const other = second ?? first;
  const lead = leadOf(other, sentence);
  const words = sentence.grounding.words.slice(lead.from, other.from).map(({ folded }) => folded);
  const isCompared = new RegExp(`\\b${AGAINST}\\b`).test(words.join(' '));
  if (!second && !isCompared) return { step, compares: 'periods', subject: first.range };
  if (!isCompared && !words.includes('from')) {
    askBack('That names two periods. To compare them, ask as in “… in April compared with March”.');
  }
  sentence.take(lead);
  const last = GRAINS.find((grain) => other.range.phrase === `last ${grain}`);
  if (!second)
    return last
      ? { step: last, compares: 'current' }
      : { compares: 'baseline', baseline: other.range };
  // "March against last year" is against that year's March.
  const isShorter = last && daysIn(first.range) < daysIn(second.range) / 1.5;
  if (isShorter || first.range.phrase === `this ${last ?? ''}`)
    return { step: last, compares: 'periods', subject: first.range };
  const [subject, baseline] = sideBySide(first.range, second.range);
  const isBackwards = !subjectFirst && (subject.from ?? '') < (baseline.from ?? '');
  return {
    compares: 'periods',
    ...(isBackwards ? { subject: baseline, baseline: subject } : { subject, baseline }),
  };
}

/** "Over 2000" is not a year. */
function isAmount(sentence: Sentence, at: number): boolean {
  return (
    /^\d+$/.test(sentence.word(at)) &&
    /^(over|under|above|below|least|most|[<>=$€£]=?)$/.test(sentence.word(at - 1))
  );
}

function leadOf({ from, to }: Period, sentence: Sentence): Span {
  return { from: sentence.backOver(COMPARES, sentence.backOver(LEADS_IN, from)), to };
}

/** "Between March and April" compares the two. Between two days lies one period. */
function endsOf(whole: Period, clock: Clock): Sides<DateRange> | undefined {
  const [, ...names] = /^(?:between |from )?(.+?) (?:and|to) (.+)$/.exec(whole.range.phrase) ?? [];
  const [before, after] = names.map((name, at) => {
    const edge = at === 0 ? 'from' : 'before';
    const read = readPeriod(name, clock);
    let range = read;
    // The whole has been moved to the right year already.
    while (range?.yearless && (range[edge] ?? '') > (whole.range[edge] ?? ''))
      range = stepBack(range, 'year');
    return range && range !== read ? fixed(range) : range;
  });
  return before && after && Math.max(daysIn(before), daysIn(after)) > 1
    ? { before, after }
    : undefined;
}

/** Grounding takes "may" for a month only after a few words, and "than" is not among them. */
function comparedMay(sentence: Sentence, clock: Clock): Period[] {
  const known = mentionsOf(sentence.grounding, 'period');
  const range = readPeriod('may', clock);
  return sentence
    .find(/may/)
    .filter(
      ({ from }) =>
        COMPARES.test(sentence.word(from - 1)) &&
        !known.some((one) => one.from <= from && from < one.to),
    )
    .flatMap(({ from, to }) => (range ? { kind: 'period', range, from, to } : []));
}

/** A month without a year is the one nearest to the other period. */
function nearTo(range: DateRange, other: DateRange): DateRange {
  if (!range.yearless || !other.from) return range;
  let moved = range;
  while (moved.from && day(moved.from) >= day(other.from).plus({ months: 7 }))
    moved = stepBack(moved, 'year');
  return moved === range ? range : fixed(moved);
}

/** Its words would name other dates, so a pin must not read them again. */
function fixed(range: DateRange): DateRange {
  const { from, before } = range;
  return from && before ? { from, before, phrase: `${from} to ${lastDayBefore(before)}` } : range;
}

function sideBySide(one: DateRange, other: DateRange): [DateRange, DateRange] {
  const [a, b] = [nearTo(one, other), nearTo(other, one)];
  return a === one && b === other ? [a, b] : [fixed(a), fixed(b)];
}
