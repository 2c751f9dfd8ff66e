import type { Placeholders } from './cloud/placeholders.js';
import type { Receipt } from './ledger.js';
import type { Mode } from './mode.js';
import type { Scanner } from './scanner/scanner.js';

/** What one question may send, how it is cleaned first, and where each send is written down. */
export interface Boundary {
  readonly mode: Mode;
  readonly receipt: Receipt;
  readonly scanner: Scanner;
  /** The session's, so that a value keeps its placeholder through a conversation. */
  readonly placeholders: Placeholders;
}
