import { compile, type Dimension } from '../semantic/index.js';
import { allowedMs, throwIfDisconnected } from './patience.js';
import type { ValueSource } from './read-values.js';

const LIFETIME_MS = 60_000;
const TIMEOUT_MS = 2000;

type Days = { first: string; last: string } | undefined;

/** The first and last day on which each date has rows. */
export class Coverage {
  readonly #known = new Map<Dimension, { days: Days; readAt: number }>();

  constructor(private readonly source: ValueSource) {}

  async of(time: Dimension, signal?: AbortSignal): Promise<Days> {
    const known = this.#known.get(time);
    if (known && Date.now() - known.readAt < LIFETIME_MS) return known.days;
    const days = await this.#read(time, signal);
    this.#known.set(time, { days, readAt: Date.now() });
    return days;
  }

  async #read({ path: member }: Dimension, signal?: AbortSignal): Promise<Days> {
    const measures = [
      { member, aggregate: 'min' },
      { member, aggregate: 'max' },
    ] as const;
    const plan = compile({ measures, dimensions: [] }, this.source);
    if (!plan.compiled) return undefined;
    try {
      const { rows } = await this.source.query(plan.sql, {
        rowCap: 1,
        timeoutMs: allowedMs(TIMEOUT_MS, this.source.catalog),
        signal,
      });
      const [first, last] = (rows[0] ?? []).map((cell) =>
        typeof cell === 'string' ? /^\d{4}-\d\d-\d\d/.exec(cell)?.[0] : undefined,
      );
      return first && last ? { first, last } : undefined;
    } catch (error) {
      throwIfDisconnected(error);
      // Too slow to learn: the answer then goes without its check on the period.
      signal?.throwIfAborted();
      return undefined;
    }
  }
}
