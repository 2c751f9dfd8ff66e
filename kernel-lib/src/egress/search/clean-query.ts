import { AskbookError } from '../../protocol/index.js';
import { outermost, replaceSpans, type TextSpan } from '../scanner/personal-span.js';
import type { Scanner } from '../scanner/scanner.js';
import { normalWords } from './same-question.js';
import { withoutOperators } from './searxng.js';

export interface SearchQuery {
  readonly text: string;
  /** Where the text holds values of the data. */
  readonly values: readonly (TextSpan & { readonly personal: boolean })[];
  /** The part without which there is nothing to look for. The whole text, if absent. */
  readonly subject?: TextSpan;
}

interface CleanOptions {
  readonly scanner: Scanner;
  readonly publicWords: readonly string[];
  readonly signal?: AbortSignal;
}

const LONGEST_QUERY = 400;
const BEFORE_A_CODE = /\b(error|code|status)\W*$/i;
const SAYS_NOTHING =
  /^(and|or|for|in|on|at|to|with|about|from|by|who|what|how|error|code|status|problem|issue)$/;
const LEADS_TO_GAP =
  /(?:\b(?:for|in|on|at|from|of|with|to|by) +(?:the +)?)?["'“‘]?\0(?:['’]s)?["'”’]?/gi;

/** The query without personal data and the data's values, and what was left out of it. */
export async function cleanQuery(
  { text, values, subject = { start: 0, end: text.length } }: SearchQuery,
  { scanner, publicWords, signal }: CleanOptions,
): Promise<{ query: string; leftOut: string[] }> {
  if (text.length > LONGEST_QUERY) {
    const cause = `A search may have at most ${LONGEST_QUERY} characters.`;
    throw new AskbookError('too-large', cause, 'Ask about the error or the term alone.');
  }
  const typed = ({ start, end }: TextSpan) => text.slice(start, end);
  const allowed = new Set(publicWords.flatMap(normalWords));
  const isPublic = (span: TextSpan) => {
    const words = normalWords(typed(span));
    return words.length > 0 && words.every((word) => allowed.has(word));
  };
  // The scanner takes many a product for a person or a host. No list lets a card or a key out.
  const scanned = (await scanner.scan(text, signal)).filter(
    (span) => !(['name', 'host'].includes(span.kind) && isPublic(span)),
  );
  const stored = values.filter((span) => span.personal || !isPublic(span));
  const spans = outermost<TextSpan>([...scanned, ...stored]);

  const rest = replaceSpans(text, spans, (span) => ' '.repeat(span.end - span.start));
  const losesItsPoint =
    normalWords(rest.slice(subject.start, subject.end)).every((word) => SAYS_NOTHING.test(word)) ||
    spans.some((span) => BEFORE_A_CODE.test(text.slice(0, span.start))) ||
    stored.some((span) => !span.personal && /\d/.test(typed(span)));
  const isKey = (span: TextSpan) => scanned.some((each) => each === span && each.kind === 'key');
  const leftOut = spans.map((span) => (isKey(span) ? 'a secret' : `“${typed(span)}”`));
  if (spans.length > 0 && losesItsPoint) {
    throw new AskbookError(
      'egress-refused',
      `Nothing was searched for: the question rests on ${leftOut.join(', ')}, and values of the data and personal data stay on this machine.`,
      'If those are public terms, list them under search.publicWords in askbook.yaml.',
    );
  }
  const query = withoutOperators(
    replaceSpans(text, spans, () => '\0')
      .replace(LEADS_TO_GAP, ' ')
      .replace(/ +(?=[?,.]+(\s|$))/g, ''),
  );
  return { query: query.replace(/[\s\p{Cc}]+/gu, ' ').trim(), leftOut };
}
