/** Remembers what was derived from an immutable object, for as long as that object lives. */
export function perObject<K extends object, V>(derive: (key: K) => V): (key: K) => V {
  const known = new WeakMap<K, V>();
  return (key) => {
    if (!known.has(key)) known.set(key, derive(key));
    return known.get(key) as V;
  };
}
