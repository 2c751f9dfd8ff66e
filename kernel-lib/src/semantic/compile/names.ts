/** PostgreSQL cuts a name at 63 bytes. This leaves room for a number. */
const MAX_BYTES = 58;

/** Hands out names that no engine confuses with one another. */
export class Names {
  readonly #used = new Set<string>();

  constructor(private readonly reserved: (name: string) => boolean = () => false) {}

  has(name: string): boolean {
    return this.#used.has(name.toLowerCase()) || this.reserved(name.toLowerCase());
  }

  /** The first choice that is free, or else the last with a number. */
  claim(...choices: string[]): string {
    const fitting = choices.map((choice) => {
      const { read } = new TextEncoder().encodeInto(choice, new Uint8Array(MAX_BYTES));
      return choice.slice(0, read);
    });
    let name = fitting.find((choice) => !this.has(choice));
    for (let number = 2; !name || this.has(name); number++)
      name = `${fitting.at(-1) ?? ''}_${number}`;
    this.#used.add(name.toLowerCase());
    return name;
  }
}
