export const WORDS = /[\p{L}\p{M}\p{N}]+/gu;
/** Finds a value in any case, and whatever stands between its words. */
export function replaceValues(
  text: string,
  values: readonly string[],
  by: (match: string) => string,
) {
  const patterns = values
    .toSorted((a, b) => b.length - a.length)
    .flatMap((value) => value.match(WORDS)?.join(String.raw`[^\p{L}\p{N}]{0,4}`) ?? []);
  if (patterns.length === 0) return text;
  const any = String.raw`(?<![\p{L}\p{N}])(?:${patterns.join('|')})(?![\p{L}\p{N}])`;
  return text.replace(new RegExp(any, 'giu'), by);
}

export function spellingsOf(value: string): Set<string> {
  const core = value.replace(/^[^\p{L}\p{N}]+|[^\p{L}\p{M}\p{N}]+$/gu, '');
  const titled = core.toLowerCase().replace(/(?<!\p{L})\p{L}/gu, (first) => first.toUpperCase());
  const cased = [core, core.toLowerCase(), core.toUpperCase(), titled];
  return new Set(
    cased.flatMap((it) => [it, it.replaceAll("'", "''"), it.match(WORDS)?.join('_') ?? it]),
  );
}
