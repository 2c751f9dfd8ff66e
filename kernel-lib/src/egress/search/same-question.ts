import pluralize from 'pluralize';

const LITTLE = /^(a|an|the|do|doe|does|is|are|i|my|me|you|can|please|it|of)$/;
const NEGATION = /^(not|no|never|without|cannot|except|\w+n't|(do|does|is|ca|wo|did)nt)$/;
/** An embedding puts opposites side by side, so each of these must be in both questions or neither. */
const POLAR = new RegExp(
  '^(enabl|disabl|off$|start|stop|open|clos|add$|remov|delet|block|allow|increas|decreas|rais|lower|' +
    'up(load|grad)|down(load|grad)|import|export|encrypt|decrypt|before|after|client|server|' +
    'inbound|outbound|incoming|outgoing|read|writ|min|max|high|low|fast|slow|install|un|dis|deact)',
);
const DIRECTION = /^(from|to|into|than)$/;

const tokensOf = (text: string): string[] =>
  text
    .normalize('NFKC')
    .replaceAll('’', "'")
    .replace(/'s\b/g, '')
    .match(
      /(?:(?<!\S)-(?=\d))?[\p{L}\p{M}\p{N}]+(?:(?:['._:]|-(?=\d))[\p{L}\p{M}\p{N}]+)*[+#]*/gu,
    ) ?? [];

const plain = (token: string): string =>
  /^[a-z]{5,}$/i.test(token) ? pluralize.singular(token.toLowerCase()) : token.toLowerCase();

/** The words that matter, in order. Questions with the same ones are the same question. */
export function normalWords(question: string): string[] {
  return tokensOf(question)
    .map(plain)
    .filter((word) => !LITTLE.test(word));
}

/** Names, such as Windows or IKEv2, by how they are written. */
function namesOf(question: string): string[] {
  return tokensOf(question)
    .filter((token, at) => /.\p{Lu}|[._+#]/u.test(token) || (at > 0 && /^\p{Lu}./u.test(token)))
    .map(plain);
}

function factsOf(words: readonly string[]): string {
  return JSON.stringify([
    words.filter((word) => /\d/.test(word)),
    words.filter((word) => NEGATION.test(word)).length,
    words.flatMap((word) => POLAR.exec(word)?.[0] ?? []),
  ]);
}

/** True if "a to b" in one is "b to a" in the other. */
function isReversed(one: readonly string[], other: readonly string[]): boolean {
  const sides = (words: readonly string[]) => {
    const at = words.findLastIndex((word) => DIRECTION.test(word));
    return { before: words.slice(0, Math.max(0, at)), after: words.slice(at + 1) };
  };
  const [first, second] = [sides(one), sides(other)];
  return (
    first.before.some((word) => second.after.includes(word)) &&
    first.after.some((word) => second.before.includes(word))
  );
}

/** True for near twins: they differ in a code, a version, a name, a negation or a direction. */
export function mustStayApart(one: string, other: string): boolean {
  const [first, second] = [normalWords(one), normalWords(other)];
  const inBoth = (word: string) => first.includes(word) && second.includes(word);
  return (
    factsOf(first) !== factsOf(second) ||
    isReversed(first, second) ||
    ![...namesOf(one), ...namesOf(other)].every((name) => LITTLE.test(name) || inBoth(name))
  );
}
