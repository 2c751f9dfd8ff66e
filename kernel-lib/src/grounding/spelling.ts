import { distance } from 'fastest-levenshtein';

/** The one known word that a misspelt one is nearest to, if it is near enough to be sure. */
export function correctSpelling(typed: string, known: Iterable<string>): string | undefined {
  const allowed = typed.length >= 9 ? 2 : 1;
  let best = { slips: allowed + 1, words: new Set<string>() };
  for (const word of known) {
    if (word[0] !== typed[0] || word.length < 4 || Math.abs(word.length - typed.length) > allowed)
      continue;
    const slips = swapsTwoLetters(typed, word) ? 1 : distance(typed, word);
    if (slips < best.slips) best = { slips, words: new Set() };
    if (slips === best.slips && slips <= allowed) best.words.add(word);
  }
  const [word, rival] = best.words;
  return rival === undefined && word !== typed ? word : undefined;
}

function swapsTwoLetters(a: string, b: string): boolean {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  return (
    at < a.length &&
    a[at] === b[at + 1] &&
    a[at + 1] === b[at] &&
    a.slice(at + 2) === b.slice(at + 2)
  );
}
