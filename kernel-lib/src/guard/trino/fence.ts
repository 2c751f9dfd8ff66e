interface LimitedRead {
  /** The visible columns, and the select items that give them or their masks. */
  readonly names: readonly string[];
  readonly items: readonly string[];
  readonly from: string;
  readonly where: string;
}

/**
 * Trino drops an OFFSET 0, and may then try a query's own conditions on a hidden row and print its
 * value in an error. Here every value of a hidden row is NULL, in whatever order Trino works.
 */
export function fenced({ names, items, from, where }: LimitedRead): string {
  let flag = 'permitted';
  while (names.some((name) => name.includes(flag))) flag += '_';
  const guarded = names.map((name) => `IF(${flag}, ${name}) AS ${name}`);
  const rows = `SELECT ${items.join(', ')}, ${where} AS ${flag} FROM ${from}`;
  return `SELECT ${guarded.join(', ')} FROM (${rows}) WHERE ${flag}`;
}
