const LONGEST_NAME = 60;

/** The words of a name in lower case: `customerID`, `customer_id` and `Customer Id` agree. */
export function nameWords(name: string): string[] {
  return name
    .replace(/(\p{Lu}{2})s(?!\p{Ll})/gu, '$1S')
    .replace(/([\p{Ll}\p{N}])(\p{Lu})/gu, '$1 $2')
    .replace(/(\p{Lu})(\p{Lu}\p{Ll})/gu, '$1 $2')
    .replaceAll('%', ' percent ')
    .toLowerCase()
    .split(/[^\p{L}\p{M}\p{N}]+/u)
    .filter(Boolean);
}

/** Hands out names that the loader accepts and that can name a file, none of them twice. */
export function nameSupply(fallback: string): (wanted: string) => string {
  const taken = new Set<string>();
  return (wanted) => {
    const words = nameWords(wanted.normalize('NFC')).join('_').replace(/\p{M}/gu, '');
    const letters = Array.from(words).slice(0, LONGEST_NAME).join('');
    const base = /^\p{L}/u.test(letters) ? letters : [fallback, letters].filter(Boolean).join('_');
    let name = base;
    for (let copy = 2; taken.has(name); copy += 1) name = `${base}_${copy}`;
    taken.add(name);
    return name;
  };
}
