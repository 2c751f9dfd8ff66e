import { z } from 'zod';
import { parseJson } from '../../protocol/index.js';

export const AUDIT_VERSION = 1;

/** Later releases may add keys. Any other change takes a new version. */
export const auditRecord = z.object({
  version: z.literal(AUDIT_VERSION),
  /** When the operation ended, in UTC. */
  time: z.string(),
  traceId: z.string(),
  /** Null for the owner of the credentials, and for a caller who is not known. */
  user: z.string().nullable(),
  /** Tells an outside issuer's user from one of the same name in policies.yaml. */
  principal: z.string().optional(),
  role: z.string().optional(),
  via: z.string(),
  address: z.string().optional(),
  operation: z.string(),
  input: z.string().optional(),
  status: z.string(),
  code: z.string().optional(),
  /** The answer's SQL and that of each step, or the SQL that was refused. */
  sql: z.array(z.string()),
  /** What else went to the engine for a user with a role: look-ups, checks and failed attempts. */
  otherSql: z.array(z.string()).optional(),
  rowCount: z.number(),
  ms: z.number(),
  /** Where anything was sent. */
  sentTo: z.array(z.string()).optional(),
});

export type AuditRecord = z.output<typeof auditRecord>;

export interface AuditFilter {
  readonly user?: string | undefined;
  readonly operation?: string | undefined;
  readonly status?: string | undefined;
  readonly traceId?: string | undefined;
  /** In the input or any SQL, with its case. */
  readonly text?: string | undefined;
  /** In the form of a record's `time`. */
  readonly since?: string | undefined;
  readonly before?: string | undefined;
  readonly limit: number;
}

export interface Found {
  /** Newest first. */
  readonly records: AuditRecord[];
  /** How many that were met on the way are damaged, or of a later version. */
  readonly unreadable: number;
}

export interface AuditStore {
  /** Throws if a record could not be written now. */
  check(): Promise<void>;
  /** With `durably`, it resolves only once a power cut would not lose them. */
  append(records: readonly AuditRecord[], durably: boolean): Promise<void>;
  find(filter: AuditFilter, signal?: AbortSignal): Promise<Found>;
  close(): Promise<void>;
}

export function parseRecord(json: string): AuditRecord | undefined {
  return auditRecord.safeParse(parseJson(json)).data;
}

/** Text as it stands inside a JSON string. */
export const asInJson = (text: string) => JSON.stringify(text).slice(1, -1);
