import type pg from 'pg';
import { postgresText } from '../../protocol/index.js';
import { ResultSize } from '../result-size.js';
import type { Statement } from '../statement.js';
import { parameterType } from './parameters.js';

export interface TextRows {
  readonly fields: readonly pg.FieldDef[];
  readonly rows: readonly (readonly (string | null)[])[];
}

// Set for each transaction, not once, because a pooler may give each one another backend. They fix
// how values are written, and that the server reads string literals as the guard's parser did.
const SETTINGS = `SELECT
  pg_catalog.set_config('statement_timeout', $1, true),
  pg_catalog.set_config('TimeZone', $2, true),
  pg_catalog.set_config('DateStyle', 'ISO', true),
  pg_catalog.set_config('IntervalStyle', 'postgres', true),
  pg_catalog.set_config('extra_float_digits', '3', true),
  pg_catalog.set_config('bytea_output', 'hex', true),
  pg_catalog.set_config('standard_conforming_strings', 'on', true)`;

/** A rollback does not release advisory locks. */
export const END = ['ROLLBACK', 'SELECT pg_catalog.pg_advisory_unlock_all()'];

const STEPS_BEFORE = 2;

/**
 * Sends a whole read-only transaction in one round trip, through the driver's interface for custom
 * queries. The extended protocol refuses `COMMIT; INSERT …`, and after an error the server skips
 * the remaining steps, so the statement cannot run outside its transaction.
 */
export class ReadOnlyBatch implements pg.Submittable {
  readonly outcome: Promise<TextRows>;
  /** The server has answered, so the connection was alive when the statement was sent. */
  started = false;
  /** The transaction has ended, and the connection is ready. */
  ended = false;
  readonly #statement: Statement;
  readonly #timeZone: string;
  readonly #rows: (string | null)[][] = [];
  readonly #size: ResultSize;
  #fields: readonly pg.FieldDef[] = [];
  #step = 0;
  #resolve!: (rows: TextRows) => void;
  #reject!: (error: unknown) => void;

  constructor(statement: Statement, timeZone: string) {
    this.#statement = statement;
    this.#timeZone = timeZone;
    this.#size = new ResultSize(statement.rowCap);
    this.outcome = new Promise((resolve, reject) => {
      this.#resolve = resolve;
      this.#reject = reject;
    });
  }

  submit(connection: pg.Connection): void {
    const { text, parameters, timeoutMs } = this.#statement;
    const send = (sql: string, values: (string | null)[] = [], types?: number[]) => {
      connection.parse({ name: '', text: sql, types: (types ?? []) as never }, true);
      connection.bind({ values }, true);
      if (types) connection.describe({ type: 'P' }, true);
      // Asking for a number of rows here would turn parallel plans off.
      connection.execute({}, true);
    };
    const limit = String(Math.min(Math.ceil(timeoutMs), 2 ** 31 - 1));
    const values = parameters.map((value) => (value === null ? null : postgresText(value)));
    connection.stream.cork();
    send('BEGIN TRANSACTION READ ONLY');
    send(SETTINGS, [limit, this.#timeZone]);
    connection.flush();
    send(text, values, parameters.map(parameterType));
    for (const sql of END) send(sql);
    connection.sync();
    connection.stream.uncork();
  }

  handleRowDescription({ fields }: { fields: pg.FieldDef[] }): void {
    this.#fields = fields;
  }

  handleDataRow({ fields }: { fields: (string | null)[] }): void {
    if (this.#step !== STEPS_BEFORE) return;
    if (this.#rows.length > this.#statement.rowCap) {
      this.#finish();
      return;
    }
    try {
      this.#size.add(fields);
      this.#rows.push(fields);
    } catch (error) {
      this.#reject(error);
    }
  }

  handleCommandComplete(): void {
    this.started = true;
    this.#step += 1;
  }

  handleReadyForQuery(): void {
    this.ended = true;
    this.#finish();
  }

  handleError(error: unknown): void {
    // The rows are whole even if tidying up fails, as it does for a user who may not unlock.
    if (this.#step > STEPS_BEFORE) this.#finish();
    else this.#reject(error);
  }

  handleEmptyQuery(): void {
    this.handleCommandComplete();
  }

  handleCopyData(): void {
    this.#reject(new Error('COPY is not a query.'));
  }

  #finish(): void {
    this.#resolve({ fields: this.#fields, rows: this.#rows });
  }
}
