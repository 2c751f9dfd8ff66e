import type { ClearedQuestion, Disclosure, Masked, TextSpan } from '../../egress/index.js';
import { targetOf, fold, isKind, mentionsOf } from '../../grounding/index.js';
import type { Grounding, Mention, Span } from '../../grounding/index.js';
import { cubeOf, findCube, joinPath } from '../../semantic/index.js';

type Link = Mention<'member' | 'value'>;

/** A question as a cloud model may read it. */
export interface PublicQuestion extends ClearedQuestion {
  /** Without personal members, and without a word or a match that the cleared text does not show. */
  readonly grounding: Grounding;
  /** True when it cannot be answered without a personal column. */
  readonly needsPersonal: boolean;
}

const coincide = (a: Span, b: Span) => a.from === b.from && a.to === b.to;

/** A whole quotation reaches to its marks, past any punctuation. */
export function textSpan({ words }: Grounding, { from, to }: Span): TextSpan {
  const { start = 0, quote } = words[from] ?? {};
  const isWhole =
    quote && words.every((word, at) => (word.quote === quote) === (from <= at && at < to));
  return isWhole
    ? { start: quote.start + 1, end: quote.start + 1 + quote.text.length }
    : { start, end: words[to - 1]?.end ?? 0 };
}

export async function publicQuestion(
  grounding: Grounding,
  unmatched: readonly Masked[],
  disclosure: Disclosure,
  signal?: AbortSignal,
): Promise<PublicQuestion> {
  const isShown = (link: Link) => !disclosure.schema.hides(targetOf(link));
  const members = mentionsOf(grounding, 'member').filter(isShown);
  // A word that names a column stays a word, and nothing tells that it is a stored value too.
  const isData = (span: Span) => !members.some((member) => coincide(member, span));
  const matched = mentionsOf(grounding, 'value').filter(isData);
  const held = matched.filter(({ stored }) => stored.length > 0);
  const values = [
    ...[...held.filter(isShown), ...held].map((value): Masked => {
      return { ...textSpan(grounding, value), kind: 'value', values: value.stored };
    }),
    ...mentionsOf(grounding, 'quoted')
      .filter(isData)
      .map((quoted): Masked => {
        return { ...textSpan(grounding, quoted), kind: 'text', values: [quoted.text] };
      }),
  ];
  const understood = grounding.mentions
    .filter(({ kind }) => kind !== 'filler' && kind !== 'aside')
    .map((mention) => textSpan(grounding, mention));
  const cleared = await disclosure.question(
    grounding.question,
    { values, unmatched, understood },
    signal,
  );

  const masksOver = (span: TextSpan) =>
    cleared.masked.filter(({ start, end }) => start < span.end && span.start < end);
  const mentions = grounding.mentions.filter((mention) => {
    const span = textSpan(grounding, mention);
    const masks = masksOver(span);
    if (isKind(mention, 'member')) return members.includes(mention) && masks.length === 0;
    const isOwnMask = masks.some(({ start, end }) => start === span.start && end === span.end);
    if (isKind(mention, 'value')) return held.includes(mention) && isShown(mention) && isOwnMask;
    if (isKind(mention, 'number')) return masks.every(({ kind }) => kind === 'number');
    return (
      masks.every(({ kind }) => kind === 'value' || kind === 'date') &&
      (masks.length === 0 || isKind(mention, 'period'))
    );
  });
  // A corrected spelling comes from the stored values.
  const words = grounding.words.map((word) => ({
    ...word,
    folded: masksOver(word).length > 0 ? '' : fold(word.text),
  }));
  return {
    ...cleared,
    grounding: { question: cleared.whole.text, words, mentions, corrections: [] },
    needsPersonal: namesPersonal(grounding, isShown) || joinsOnPersonal(grounding, disclosure),
  };
}

/** Words that may mean something else count only where other words name the personal one's cube. */
function namesPersonal(grounding: Grounding, isShown: (link: Link) => boolean): boolean {
  const links = mentionsOf(grounding, 'member', 'value');
  const cubes = links.filter((link) => targetOf(link).kind === 'cube');
  const isRival = (other: Mention, link: Link) =>
    isKind(other, 'member', 'value')
      ? isShown(other) && (other.kind === 'member' || link.kind === 'value')
      : link.kind === 'member';
  return links.some((link) => {
    if (isShown(link) || cubes.some((cube) => coincide(cube, link))) return false;
    const hasRival = grounding.mentions.some(
      (other) => coincide(other, link) && isRival(other, link),
    );
    return !hasRival || cubes.some((cube) => cubeOf(targetOf(cube)) === cubeOf(targetOf(link)));
  });
}

function joinsOnPersonal(grounding: Grounding, { schema }: Disclosure): boolean {
  const links = mentionsOf(grounding, 'member', 'value');
  const sure = links.filter((link) =>
    links.every((other) => other === link || !coincide(other, link)),
  );
  const [first = '', ...others] = new Set(sure.map(targetOf).map(cubeOf));
  return others
    .flatMap((other) => joinPath(schema.whole.model, first, other)?.steps ?? [])
    .some(({ join, declaredBy }) => !findCube(schema.model, declaredBy)?.joins.includes(join));
}
