import { groupBy } from '../../protocol/index.js';

/** Where something was defined. JSON has no useful lines. */
export interface Origin {
  readonly file: string;
  readonly line?: number;
}

/** Something that the model does not carry over, such as `metric revenue`, and why. */
export interface Omission extends Origin {
  readonly what: string;
  readonly reason: string;
}

class Untranslatable extends Error {}

/** Gives up on the definition at hand. The reason is a whole sentence. */
export function giveUp(reason: string): never {
  throw new Untranslatable(reason);
}

/** Says on whose behalf a part was needed, should it be given up. */
export function needing<T>(part: string, translate: () => T): T {
  try {
    return translate();
  } catch (error) {
    if (!(error instanceof Untranslatable)) throw error;
    return giveUp(`It needs ${part}. ${error.message}`);
  }
}

export class Omissions {
  readonly all: Omission[] = [];

  add(what: string, origin: Origin, reason: string): void {
    this.all.push({ ...origin, what, reason });
  }

  /** The translation, or undefined once the reason for giving it up is noted. */
  attempt<T>(what: string, origin: Origin, translate: () => T): T | undefined {
    try {
      return translate();
    } catch (error) {
      if (!(error instanceof Untranslatable)) throw error;
      this.add(what, origin, error.message);
      return undefined;
    }
  }

  /** By name. Where two differ under one name, nothing says which is meant, so neither is kept. */
  distinct<T extends { name: string; origin: Origin }>(kind: string, items: readonly T[]) {
    const byName = groupBy(items, ({ name }) => name);
    const meaning = (item: T) => JSON.stringify({ ...item, origin: undefined });
    const kept = new Map<string, T>();
    for (const [name, [first, ...others]] of byName) {
      if (first && others.every((other) => meaning(other) === meaning(first)))
        kept.set(name, first);
      else if (first)
        this.add(`${kind} ${name}`, first.origin, 'It has two different definitions.');
    }
    return kept;
  }
}
