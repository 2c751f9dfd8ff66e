import type {
  Aggregate,
  Cube,
  Dimension,
  Grain,
  Measure,
  Operator,
  Segment,
} from '../semantic/index.js';
import type { Hunches } from './hunches/index.js';
import type { DateRange } from './periods/date-range.js';
import type { Word } from './words.js';

export type Target = Cube | Dimension | Measure | Segment;

/** A metric that people ask for and that lives somewhere else. */
export interface UnavailableMetric {
  readonly name: string;
  readonly synonyms: readonly string[];
  readonly redirect: string;
}

export type Keyword =
  /** `filler` means nothing; `link` joins two things; `aside` is a verb that any fact can take. */
  | { readonly kind: 'filler' | 'link' | 'aside' | 'and' | 'or' | 'not' | 'versus' }
  | { readonly kind: 'by' | 'each' | 'count' | 'distinct' | 'sort' | 'between' | 'ordinal' }
  | { readonly kind: 'aggregate'; readonly aggregate: Aggregate; readonly percentile?: number }
  /** `about` holds the names of columns that the word implies, as "oldest" implies age. */
  | {
      readonly kind: 'rank';
      readonly descending: boolean;
      readonly about?: readonly string[];
      /** "Weakest" is the low end only of a figure of which more is better. */
      readonly isJudged?: boolean;
      /** What it goes by unless the question says, as "best selling" does by the units sold. */
      readonly usual?: Measure;
    }
  | { readonly kind: 'compare'; readonly operator: Operator; readonly about?: readonly string[] }
  /** Follows its number, as in "5 or more". */
  | { readonly kind: 'bound'; readonly operator: Operator }
  | { readonly kind: 'match' | 'presence'; readonly operator: Operator }
  | { readonly kind: 'direction' | 'commonest'; readonly descending: boolean }
  /** `grain` is a noun such as "month"; `every` groups by itself, as "monthly" does. */
  | { readonly kind: 'grain' | 'every'; readonly grain: Grain }
  | { readonly kind: 'judgement'; readonly best: boolean; readonly ofSpeed?: boolean }
  | { readonly kind: 'share' | 'running' | 'rolling' | 'portion' | 'ratio' | 'than' }
  /** Before a part of a text, as "the word" is. */
  | { readonly kind: 'piece' }
  | { readonly kind: 'previous'; readonly offset: Grain }
  /** `size` is in the base unit of `of`. */
  | { readonly kind: 'unit'; readonly name: string; readonly of: string; readonly size: number };

export type Meaning =
  | Keyword
  /** `partial`: only the end of its name was said, as "fee" for `late_fee`. */
  | {
      readonly kind: 'member';
      readonly target: Target;
      readonly partial: boolean;
      /** It is the project's usual figure for the column that was said. */
      readonly isUsual?: boolean;
    }
  /** `stored` is empty for a value that the dimension could hold and does not. */
  | { readonly kind: 'value'; readonly dimension: Dimension; readonly stored: readonly string[] }
  /** A verb that points to a dimension, as "hired" does to a hire date. */
  | { readonly kind: 'relation'; readonly dimension: Dimension }
  | { readonly kind: 'quoted'; readonly text: string }
  | { readonly kind: 'number'; readonly value: number }
  | { readonly kind: 'period'; readonly range: DateRange }
  | { readonly kind: 'unavailable'; readonly metric: UnavailableMetric };

/** The words from `from` up to, and without, `to`. */
export interface Span {
  readonly from: number;
  readonly to: number;
}

export type Mention<Kind extends Meaning['kind'] = Meaning['kind']> = Span &
  Meaning & { readonly kind: Kind };

export interface Grounding {
  readonly question: string;
  readonly words: readonly Word[];
  /** Everything that the words could mean. Mentions overlap; a reader chooses among them. */
  readonly mentions: readonly Mention[];
  readonly hunches?: Hunches;
  /** The columns named that write "None", "N/A" or the like where they have no value. */
  readonly spelledBlanks?: readonly Dimension[];
  readonly corrections: readonly { readonly typed: string; readonly read: string }[];
}

export function isKind<Kind extends Meaning['kind']>(
  mention: Mention,
  ...kinds: Kind[]
): mention is Mention<Kind> {
  return (kinds as string[]).includes(mention.kind);
}

/** The mentions of these kinds that no longer mention swallows, as "at most" does "most". */
export function mentionsOf<Kind extends Meaning['kind']>(
  { mentions }: Pick<Grounding, 'mentions'>,
  ...kinds: Kind[]
): Mention<Kind>[] {
  return mentions
    .filter((mention) => isKind(mention, ...kinds))
    .filter(
      ({ from, to }) =>
        !mentions.some(
          (other) => other.from <= from && other.to >= to && other.to - other.from > to - from,
        ),
    );
}

/** The member that a mention names, or that holds its value. */
export function targetOf(mention: Mention<'member' | 'value'>): Target {
  return mention.kind === 'member' ? mention.target : mention.dimension;
}

/** The words of a span, as they were typed. */
export function typedText({ question, words }: Grounding, { from, to }: Span): string {
  return question.slice(words[from]?.start, words[to - 1]?.end);
}

/** These mean something only where the resolver finds a use for them. */
const TENTATIVE: readonly Meaning['kind'][] = ['relation', 'judgement'];

/** The positions of the words that nothing explains. */
export function unlinkedWords({
  words,
  mentions,
}: Pick<Grounding, 'words' | 'mentions'>): number[] {
  return [...words.keys()].filter(
    (at) =>
      !mentions.some(({ kind, from, to }) => !TENTATIVE.includes(kind) && from <= at && at < to),
  );
}

export function* spansOf(words: readonly Word[], longest: number): Generator<Span> {
  for (let from = 0; from < words.length; from++) {
    for (let to = from + 1; to <= Math.min(words.length, from + longest); to++) yield { from, to };
  }
}
