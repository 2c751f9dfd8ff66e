import { distance } from 'fastest-levenshtein';

/** The known name that a misspelt one most likely meant, if any is close. */
export function nearest(name: string, known: Iterable<string>): string | undefined {
  const fold = (text: string) => text.toLowerCase().replaceAll(/[_-]/g, '');
  let best: string | undefined;
  let least = Math.max(2, Math.floor(name.length / 3)) + 1;
  for (const candidate of known) {
    const edits = distance(fold(name), fold(candidate));
    if (edits < least) [best, least] = [candidate, edits];
  }
  return best;
}
