/** Lists of values by key, so that a wide schema need not compare each table with every other. */
export class MultiMap<Value> {
  private readonly lists = new Map<string, Value[]>();

  add(keys: Iterable<string>, value: Value): void {
    for (const key of new Set(keys)) {
      const list = this.lists.get(key);
      if (list) list.push(value);
      else this.lists.set(key, [value]);
    }
  }

  /** A value comes once for each of the keys that has it. */
  get(keys: readonly string[]): Value[] {
    return keys.flatMap((key) => this.lists.get(key) ?? []);
  }
}
