import pLimit from 'p-limit';
import { z } from 'zod';
import { COLUMN_TYPES } from '../../protocol/index.js';
import type { Table } from '../../protocol/index.js';
import type { Session } from '../../session/index.js';
import { HttpProblem } from '../http-problem.js';

const MOST_RESULTS = 200;

const table = z.object({
  columns: z
    .array(
      z.object({
        name: z.string().max(1000),
        type: z.enum(COLUMN_TYPES),
        nativeType: z.string().max(1000),
      }),
    )
    .max(1000),
  rows: z.array(z.array(z.unknown())),
  truncated: z.boolean(),
  notices: z.array(z.string()).max(1000).optional(),
});

/** All that the thread should have bound. One that was sent before needs only its version. */
export const sentResults = z
  .array(
    z.strictObject({
      name: z.string().min(1).max(200),
      version: z.string().max(64),
      table: table.optional(),
    }),
  )
  .max(MOST_RESULTS);
export type SentResults = z.output<typeof sentResults>;

/**
 * The client keeps its results, and a session only has copies. So they outlast a restart, and any
 * process can take a request, though no row is stored.
 */
export class BoundResults {
  readonly #bound = new Map<string, { version: string; bytes: number }>();
  readonly #inTurn = pLimit(1);

  constructor(private readonly session: Session) {}

  get bytes(): number {
    return [...this.#bound.values()].reduce((sum, { bytes }) => sum + bytes, 0);
  }

  match(sent: SentResults): Promise<void> {
    return this.#inTurn(() => this.#match(sent));
  }

  async #match(sent: SentResults): Promise<void> {
    for (const [name, { version }] of [...this.#bound]) {
      if (sent.some((each) => each.name === name && each.version === version)) continue;
      this.#bound.delete(name);
      await this.session.unbindResult(name);
    }
    for (const { name, version, table: rows } of sent) {
      if (this.#bound.has(name)) continue;
      if (!rows)
        throw new HttpProblem(428, 'usage', `The result ${name} is not here.`, 'Send its table.');
      await this.session.bindResult(name, rows as Table);
      this.#bound.set(name, { version, bytes: JSON.stringify(rows).length });
    }
  }
}
