import { mentionsOf, type Span } from '../../../grounding/index.js';
import type { PlainReading, Wording } from '../analysis.js';
import { Declined } from '../declined.js';

const FIRST_MARK = 0xe000;
const GOVERNED = /\b(from|for|in|of|by|to|via|through|without|excluding|how many)( the| any)? $/i;
const MARKS = /[\ue000-\uefff]/g;

/**
 * A question from which an analysis takes its own words. Periods, quotes and long names stand as
 * one mark each, so that no pattern takes "month" from "last month", or a word from a value.
 */
export class Phrase {
  text: string;
  readonly #hidden: string[] = [];

  /** Nothing for a question that the ordinary rules read whole: it keeps their answer. */
  static async of(wording: Wording, own: readonly Span[] = []): Promise<Phrase | undefined> {
    return (await wording.resolve(wording.question)) ? undefined : new Phrase(wording, own);
  }

  /** Each span in `own` is replaced by `§`. */
  constructor(
    readonly wording: Wording,
    own: readonly Span[] = [],
  ) {
    const { question, words } = wording.grounding;
    const whole = mentionsOf(wording.grounding, 'period', 'quoted', 'value', 'member').filter(
      ({ kind, from, to }) => to - from > 1 || kind === 'period' || kind === 'quoted',
    );
    const spans = whole.filter((span) => !own.some((its) => overlap(its, span)));
    let [text, end] = ['', 0];
    for (const span of [...own, ...spans].sort((a, b) => a.from - b.from)) {
      const [first, last] = [words[span.from], words[span.to - 1]];
      if (!first || !last || first.start < end) continue;
      const start = first.quote?.start ?? first.start;
      text += question.slice(end, start);
      end = last.quote ? last.quote.start + last.quote.text.length + 2 : last.end;
      text += own.includes(span)
        ? '§'
        : String.fromCharCode(FIRST_MARK + this.#hidden.push(question.slice(start, end)) - 1);
    }
    this.text = tidy(
      (text + question.slice(end)).replace(/[?.!\s]+$/, '').replace(/:(?!\d)/g, ' '),
    );
  }

  /** Removes the first match, and returns it. */
  take(pattern: RegExp): RegExpExecArray | undefined {
    const match = pattern.exec(this.text) ?? undefined;
    if (match) this.text = tidy(this.text.replace(pattern, ' '));
    return match;
  }

  /** Takes the words that name an analysis. In "revenue from distribution" they name something else. */
  takeCue(pattern: RegExp): RegExpExecArray | undefined {
    const before = this.text.slice(0, pattern.exec(this.text)?.index);
    return GOVERNED.test(before) ? undefined : this.take(pattern);
  }

  plain(text = this.text): string {
    return tidy(
      text.replace(MARKS, (mark) => this.#hidden[mark.charCodeAt(0) - FIRST_MARK] ?? mark),
    );
  }

  /** Reads words by the ordinary rules. The choices of a tie are put as the whole question. */
  async resolve(text: string): Promise<PlainReading | undefined> {
    const words = this.plain(text);
    try {
      return words ? await this.wording.resolve(words) : undefined;
    } catch (error) {
      if (!(error instanceof Declined) || !error.answer.choices) throw error;
      const { question } = this.wording;
      if (question.includes(words)) throw error;
      const about = /“(.+?)”/.exec(error.answer.text)?.[1] ?? '';
      const at = words.indexOf(about);
      const after = words.length - at - about.length + ` (${question})`.length;
      const choices = error.answer.choices.map((choice) => {
        const meant = choice.slice(at, choice.length - after);
        return question.includes(about)
          ? question.replace(about, () => meant)
          : `${question} ${meant}`;
      });
      throw new Declined({ ...error.answer, choices });
    }
  }
}

function overlap(one: Span, other: Span): boolean {
  return one.from < other.to && other.from < one.to;
}

function tidy(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}
