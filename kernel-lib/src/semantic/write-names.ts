import { splitName } from '../protocol/index.js';

const LONGEST_NAME = 60;

/** Hands out names that the loader accepts and that can name a file, none of them twice. */
export function nameSupply(fallback: string): (wanted: string) => string {
  const taken = new Set<string>();
  return (wanted) => {
    const words = splitName(wanted.normalize('NFC')).join('_').replace(/\p{M}/gu, '');
    const letters = Array.from(words).slice(0, LONGEST_NAME).join('');
    const base = /^\p{L}/u.test(letters) ? letters : [fallback, letters].filter(Boolean).join('_');
    let name = base;
    for (let copy = 2; taken.has(name); copy += 1) name = `${base}_${copy}`;
    taken.add(name);
    return name;
  };
}
