import type { Named } from '../model.js';
import { nearest } from '../nearest.js';
import { projectError } from '../yaml/yaml-source.js';

export function didYouMean(name: string, known: readonly string[]): string {
  const meant = nearest(name, known);
  return meant ? `Did you mean ${meant}?` : 'Define it, or correct the name.';
}

/** Case does not tell two names apart, as it does not in SQL. */
export function checkUnique(items: readonly Pick<Named, 'name' | 'location'>[]): void {
  const seen = new Map<string, Named['location']>();
  for (const { name, location } of items) {
    const first = seen.get(name.toLowerCase());
    if (first) {
      const cause = `${name} is already defined at ${first.file}, line ${first.line}.`;
      throw projectError(location, cause, 'Rename or remove one of the two.');
    }
    seen.set(name.toLowerCase(), location);
  }
}
