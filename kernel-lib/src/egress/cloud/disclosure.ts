import {
  definitionSql,
  definitionText,
  inTableTerms,
  membersOf,
  type AnyMember,
  type Cube,
  type Dimension,
  type Schema,
} from '../../semantic/index.js';
import type { Boundary } from '../boundary.js';
import { findStrangeWords } from '../scanner/names.js';
import { outermost, replaceSpans, type TextSpan } from '../scanner/personal-span.js';
import { Cleared } from './cleared.js';
import { PLACEHOLDER, type Binding } from './placeholders.js';
import { withPublicNotes } from './public-notes.js';
import { PublicSchema, type IsPersonal } from './public-schema.js';
import { sieveNumber, sieveSql, type Mesh } from './sieve.js';
import { SQL_WORDS } from './sql-words.js';

export type Masked = TextSpan & Binding;

export interface ClearedQuestion {
  readonly whole: Cleared;
  /** What was taken out of it. */
  readonly masked: readonly Masked[];
  /** Some of its words, masked as in the whole. */
  excerpt(span: TextSpan): Cleared;
}

interface QuestionSpans {
  /** What grounding matched. */
  readonly values: readonly Masked[];
  /** What else may be of the data. */
  readonly unmatched?: readonly Masked[];
  /** Words known to be no person's name. */
  readonly understood: readonly TextSpan[];
}

const WORD = /[\p{L}_][\p{L}\p{M}\p{N}_]*/gu;
const NUMBER = /\d+(?:\.\d+)?/g;
const LABEL_PIECE = new RegExp(
  `${PLACEHOLDER.source}|${NUMBER.source}|${WORD.source}|[^ -~]`,
  'gu',
);
const JOIN_NOTE = /^-- Join: /;

/** Makes all that a cloud model is told about one question's data. */
export class Disclosure {
  readonly schema: PublicSchema;
  readonly #mesh: Mesh & { readonly numbers: Set<string> };
  #titleWords: ReadonlySet<string> | undefined;

  constructor(
    whole: Schema,
    isPersonal: IsPersonal,
    private readonly boundary: Pick<Boundary, 'scanner' | 'placeholders'>,
    private readonly storedIn: (dimension: Dimension) => readonly string[] = () => [],
  ) {
    const { placeholders } = boundary;
    this.schema = new PublicSchema(whole, isPersonal, placeholders);
    this.#mesh = { schema: this.schema, placeholders, numbers: new Set() };
  }

  placeholder({ kind, values }: Binding): Cleared {
    return new Cleared('question', this.boundary.placeholders.nameFor(kind, values));
  }

  async question(
    text: string,
    { values, unmatched = [], understood }: QuestionSpans,
    signal?: AbortSignal,
  ): Promise<ClearedQuestion> {
    const isUnderstood = ({ start, end }: TextSpan) =>
      [...text.slice(start, end).matchAll(WORD)].every(({ index }) =>
        understood.some((span) => span.start <= start + index && start + index < span.end),
      );
    // The tagger takes "stddev" for a surname.
    const isFunction = ({ start, end }: TextSpan) =>
      this.schema.catalog.functions.some(
        ({ name, builtIn }) => builtIn && name === text.slice(start, end),
      );
    const personal = [
      ...(await this.boundary.scanner.scan(text, signal)),
      ...findStrangeWords(text),
    ]
      .filter((span) => span.kind !== 'name' || !(isUnderstood(span) || isFunction(span)))
      .map((span) => ({ ...span, values: [text.slice(span.start, span.end)] }));
    // Left as typed, it would be taken for one of ours.
    const lookalikes = [...text.matchAll(PLACEHOLDER)].map(({ 0: typed, index }): Masked => {
      return { kind: 'text', values: [typed], start: index, end: index + typed.length };
    });
    const masked = outermost<Masked>([...values, ...personal, ...lookalikes, ...unmatched]);

    const excerpt = (span: TextSpan) => {
      const within = masked
        .filter(({ start, end }) => start < span.end && span.start < end)
        .map((each) => ({
          ...each,
          start: Math.max(0, each.start - span.start),
          end: each.end - span.start,
        }));
      const words = text.slice(span.start, span.end);
      return new Cleared(
        'question',
        replaceSpans(words, within, (each) => this.placeholder(each).text),
      );
    };
    const whole = excerpt({ start: 0, end: text.length });
    for (const [number] of whole.text.replace(PLACEHOLDER, '').matchAll(NUMBER))
      this.#mesh.numbers.add(number);
    return { whole, masked, excerpt };
  }

  /** CREATE TABLE statements and join notes, a line each, written from `schema`. */
  tables(text: string): Cleared {
    const lines = text
      .split('\n')
      .map(
        (line) =>
          (JOIN_NOTE.exec(line)?.[0] ?? '') + sieveSql(line.replace(JOIN_NOTE, ''), this.#mesh),
      );
    return new Cleared('schema', lines.join('\n'));
  }

  sql(text: string): Cleared {
    return new Cleared('sql', sieveSql(text, this.#mesh));
  }

  /** What a person documented. What Askbook inferred came from the data or from its comments. */
  definition(target: Cube | AnyMember): Cleared | undefined {
    if (target.inferred || this.schema.hides(target)) return undefined;
    const { whole } = this.schema;
    const stored = target.kind === 'dimension' ? this.storedIn(target) : [];
    const noted = withPublicNotes(target, whole, stored, this.boundary.placeholders);
    const text = definitionText(noted, whole)?.replace(WORD, (word) =>
      this.schema.isPersonalName(word) ? '(withheld)' : word,
    );
    return text === undefined ? undefined : new Cleared('definition', text);
  }

  /** The SQL that stands for a member. */
  expression(member: AnyMember): Cleared {
    const { whole } = this.schema;
    const sql = inTableTerms(definitionSql(member, whole), whole);
    return member.inferred || this.schema.hides(member)
      ? this.sql(sql)
      : new Cleared('definition', sql);
  }

  /** A form's choice, made of titles, numbers and placeholders. Any other word is left out. */
  label(text: string): Cleared {
    const titles = (this.#titleWords ??= new Set(
      this.schema.model.cubes
        .flatMap((cube) => [cube, ...membersOf(cube)])
        .filter((target) => !this.schema.hides(target))
        .flatMap(({ title }) => title.match(WORD) ?? []),
    ));
    const kept = text.replace(LABEL_PIECE, (piece) => {
      if (/^\d/.test(piece)) return sieveNumber(piece, this.#mesh);
      const isKnown = titles.has(piece) || SQL_WORDS.has(piece);
      return isKnown || this.boundary.placeholders.bindingOf(piece) ? piece : '_';
    });
    return new Cleared('definition', kept);
  }
}
