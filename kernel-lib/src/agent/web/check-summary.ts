import { foldedWords, singular } from '../../grounding/index.js';
import type { WebLink } from '../../protocol/index.js';

const CITATION = /\[(\d+(?:, ?\d+)*)\]/g;
const ADDRESS = /\b[a-z][a-z\d+.-]*:[^\s<>()"']+|(?:[\p{L}\d-]+\.)+\p{L}{2,}(?:\/[^\s<>()"']*)?/giu;
const FIGURE =
  /[\p{L}\d]*\d(?:[\p{L}\d]|[.,:]\d)*%?|\b(?:twice|half|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|thousand|million|billion)\b/giu;
const LEAST_SHARED = 0.6;

const all = (text: string, pattern: RegExp) =>
  (text.toLowerCase().match(pattern) ?? []).map((found) => found.replace(/[.,;:!?/]+$/, ''));

const stems = (text: string) =>
  foldedWords(text)
    .filter((word) => word.length > 3)
    .map((word) => singular(word).slice(0, 5));

/**
 * True when each address in the summary is a result's, and each sentence has its figures, and most
 * of its words, from the results that it cites, or from any of them if it cites none.
 */
export function summaryHolds(summary: string, links: readonly WebLink[]): boolean {
  const addresses = links.flatMap(({ url }) => [...all(url, ADDRESS), new URL(url).hostname]);
  const textOf = (some: readonly WebLink[]) =>
    some.map(({ title, snippet }) => `${title}\n${snippet}`).join('\n');
  // A file's name looks like a host, and may be repeated. A link that a snippet offers may not.
  const fileNames = all(textOf(links), ADDRESS).filter((found) =>
    /^[^/:]+\.(conf|cfg|ini|exe|dll|sys|log|json|ya?ml|toml|xml|txt|js)$/.test(found),
  );
  if (!all(summary, ADDRESS).every((found) => [...addresses, ...fileNames].includes(found)))
    return false;

  return summary.split(/(?<=[.!?\]])\s+(?=\p{Lu})|\n+/u).every((sentence) => {
    const numbers = [...sentence.matchAll(CITATION)].flatMap(([, list = '']) => list.split(','));
    const cited = numbers.flatMap((number) => links[Number(number) - 1] ?? []);
    if (cited.length < numbers.length) return false;
    const source = textOf(cited.length > 0 ? cited : links);
    const claim = sentence.replace(CITATION, ' ').replace(ADDRESS, ' ');
    const [figures, known, words] = [all(source, FIGURE), new Set(stems(source)), stems(claim)];
    return (
      all(claim, FIGURE).every((figure) => figures.includes(figure)) &&
      words.filter((word) => known.has(word)).length >= words.length * LEAST_SHARED
    );
  });
}
