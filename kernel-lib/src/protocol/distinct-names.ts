/** A table's columns can be neither nameless nor namesakes: these become `column3` and `amount_1`. */
export function distinctNames(names: readonly string[]): string[] {
  const given = new Set(names.map((name) => name.toLowerCase()));
  const used = new Set<string>();
  return names.map((own, index) => {
    const base = own || `column${index + 1}`;
    const isTaken = (name: string) =>
      used.has(name.toLowerCase()) || (name !== own && given.has(name.toLowerCase()));
    let name = base;
    for (let suffix = 1; isTaken(name); suffix += 1) name = `${base}_${suffix}`;
    used.add(name.toLowerCase());
    return name;
  });
}
