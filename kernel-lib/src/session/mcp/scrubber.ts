import { outermost, replaceSpans, type PersonalSpan, type TextSpan } from '../../egress/index.js';

export const WITHHELD = '(withheld)';

const IN_WORD = /[\p{L}\p{N}_]/u;

interface Secrets {
  readonly personal: readonly string[];
  /** Values that a column which is not personal has too, such as a surname that is a region. */
  readonly harmless: readonly string[];
  /** What the client sent, and so knows. */
  readonly typed: string;
  readonly findPatterns: (text: string) => PersonalSpan[];
}

/** Takes personal values out of text, and cuts it to length. */
export class Scrubber {
  readonly #values: readonly string[];
  readonly #typed: string;

  constructor(private readonly secrets: Secrets) {
    const harmless = new Set(secrets.harmless);
    this.#typed = secrets.typed.toLowerCase();
    // A small number is a count or a flag, and tells nobody apart.
    this.#values = [...new Set(secrets.personal)].filter(
      (value) => !harmless.has(value) && IN_WORD.test(value) && !/^(.|\d{1,3})$/.test(value),
    );
  }

  /** Without the values, and without anything in the form of personal data. */
  text(text: string, longest: number): string {
    const start = text.slice(0, 2 * longest);
    const folded = start.toLowerCase();
    const places = this.#values.flatMap((value) =>
      [...new Set([value, value.replaceAll("'", "''")])].flatMap((form) => [
        ...placesOf(form, start),
        // A corrected spelling is given in lower case.
        ...(folded.length === start.length && form.includes(' ')
          ? placesOf(form.toLowerCase(), folded)
          : []),
      ]),
    );
    return this.#without(start, places, longest);
  }

  /** For a cell of a column that is not personal: a note may still hold an address or a number. */
  cell(text: string, longest: number): string {
    return this.#without(text.slice(0, 2 * longest), [], longest);
  }

  #without(text: string, places: readonly TextSpan[], longest: number): string {
    const forms = /[\d@]/.test(text) ? this.secrets.findPatterns(text) : [];
    const spans = [...places, ...forms.filter(({ kind }) => kind !== 'host')].filter(
      ({ start, end }) => !this.#typed.includes(text.slice(start, end).toLowerCase()),
    );
    const clean = replaceSpans(text, outermost(spans), () => WITHHELD);
    return clean.length > longest || text.length === 2 * longest
      ? `${clean.slice(0, longest)}…`
      : clean;
  }
}

function placesOf(value: string, text: string): TextSpan[] {
  const places: TextSpan[] = [];
  for (let start = text.indexOf(value); start >= 0; start = text.indexOf(value, start + 1)) {
    const end = start + value.length;
    if (!IN_WORD.test(text.charAt(start - 1) + text.charAt(end))) places.push({ start, end });
  }
  return places;
}
