/** A value made at first use. A failure is not kept, so the next use tries again. */
export class Lazy<Value> {
  #pending: Promise<Value> | undefined;

  get(make: () => Promise<Value>): Promise<Value> {
    if (this.#pending) return this.#pending;
    const pending = make();
    this.#pending = pending;
    pending.catch(() => {
      if (this.#pending === pending) this.#pending = undefined;
    });
    return pending;
  }

  /** The value, if anything has asked for it and it could be made. */
  async peek(): Promise<Value | undefined> {
    return this.#pending?.catch(() => undefined);
  }

  /** Swaps the value, and returns the old one so that it can be closed. */
  replace(value?: Value): Promise<Value | undefined> {
    const old = this.peek();
    this.#pending = value === undefined ? undefined : Promise.resolve(value);
    return old;
  }
}
