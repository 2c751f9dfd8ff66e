import pluralize from 'pluralize';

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

export function plainTitle(name: string): string {
  return (nameWords(name).join(' ') || name).replace(/^./u, (first) => first.toUpperCase());
}

/** Hands out names that Cube accepts, none of them twice. */
export function nameSupply(fallback: string): (wanted: string) => string {
  const taken = new Set<string>();
  return (wanted) => {
    const letters = nameWords(wanted.normalize('NFKD').replace(/\p{M}/gu, ''))
      .map((word) => word.replace(/[^a-z0-9]/g, ''))
      .filter(Boolean)
      .join('_');
    const base = /^[a-z]/.test(letters) ? letters : [fallback, letters].filter(Boolean).join('_');
    let name = base;
    for (let copy = 2; taken.has(name); copy += 1) name = `${base}_${copy}`;
    taken.add(name);
    return name;
  };
}

const LAYER_WORDS = new Set('dim dimension fact fct stg raw ref tbl table lkp lookup'.split(' '));

/** What one row of a table is: `dim_order_items` holds an `order item`. */
export function rowWords(tableName: string): string[] {
  const words = nameWords(tableName);
  const telling = words.filter((word) => !LAYER_WORDS.has(word));
  return (telling.length > 0 ? telling : words).map((word) => pluralize.singular(word));
}

/** The tag that starts every one of the names, as `l_` does in `l_orderkey` and `l_quantity`. */
export function sharedTag(names: readonly string[]): string {
  if (names.length < 3) return '';
  let tag = names[0] ?? '';
  for (const name of names) while (!name.startsWith(tag)) tag = tag.slice(0, -1);
  if (tag.includes('_')) return tag.slice(0, tag.lastIndexOf('_') + 1);
  return tag.length > 1 && !names.includes(tag) ? tag : '';
}
