import type { Caveat } from '../protocol/index.js';

/** What was done to a table, in whole sentences. */
export class Report {
  readonly notes: string[] = [];
  /** The notes that say more than that a plain table was read as one. */
  readonly notices: string[] = [];
  /** What every answer that uses the table, or that column, has to say. */
  readonly caveats: Caveat[] = [];

  note(text: string): void {
    this.notes.push(text);
  }

  notice(text: string): void {
    this.notes.push(text);
    this.notices.push(text);
  }

  caveat(text: string, column?: string): void {
    this.notice(text);
    this.caveats.push({ column, text });
  }

  unsettled(text: string, column: string): void {
    this.notice(text);
    this.caveats.push({ column, text, unsettled: true });
  }
}

/** A value from a file, short enough for a message. */
export function shown(value: string): string {
  return JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}…` : value);
}
