import { AskbookError, type Catalog } from '../protocol/index.js';

/** The time for probes of the data. A cluster spends on its smallest query what others do on a scan. */
export function allowedMs(ms: number, { dialect }: Catalog): number {
  return dialect === 'trino' ? 15 * ms : ms;
}

/** A probe may fail, and what it found is kept. An outage must not be kept as a finding. */
export function throwIfDisconnected(error: unknown): void {
  if (error instanceof AskbookError && error.problem.code === 'connection-failed') throw error;
}
