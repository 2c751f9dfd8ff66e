import type { SentPayload } from '../protocol/index.js';

interface LedgerEntry extends SentPayload {
  readonly at: Date;
}

/** What one operation sent. */
export interface Receipt {
  readonly sent: readonly SentPayload[];
  /** Called before the bytes go, so that a failed or cancelled send is listed too. */
  record(payload: SentPayload): void;
}

/** Everything that a session has sent, oldest first. */
export class Ledger {
  readonly #entries: LedgerEntry[] = [];

  /** Past `most`, the oldest are dropped. */
  constructor(private readonly most = Infinity) {}

  get entries(): readonly LedgerEntry[] {
    return this.#entries;
  }

  newReceipt(): Receipt {
    const sent: SentPayload[] = [];
    return {
      sent,
      record: ({ to, text }) => {
        sent.push({ to, text });
        if (this.#entries.push({ to, text, at: new Date() }) > this.most) this.#entries.shift();
      },
    };
  }
}
