import type { PersonalKind } from '../scanner/personal-span.js';

type PlaceholderKind = PersonalKind | 'value' | 'text' | 'date' | 'number' | 'column' | 'pattern';

export interface Binding {
  readonly kind: PlaceholderKind;
  /** Several where one mention stands for several stored values. */
  readonly values: readonly string[];
}

export const PLACEHOLDER = /\{\{\s*[a-z_]+_\d+\s*\}\}/gi;

/** Stands a name such as `{{value_1}}` in for what must stay here. A name is never reused. */
export class Placeholders {
  readonly #names = new Map<string, string>();
  readonly #bindings = new Map<string, Binding>();
  readonly #counts = new Map<PlaceholderKind, number>();

  nameFor(kind: PlaceholderKind, values: readonly string[]): string {
    const key = JSON.stringify([kind, values.toSorted()]);
    const known = this.#names.get(key);
    if (known) return known;
    const count = (this.#counts.get(kind) ?? 0) + 1;
    const name = `{{${kind}_${count}}}`;
    this.#counts.set(kind, count);
    this.#names.set(key, name);
    this.#bindings.set(name, { kind, values });
    return name;
  }

  bindingOf(name: string): Binding | undefined {
    return this.#bindings.get(name.replace(/\s/g, '').toLowerCase());
  }
}
