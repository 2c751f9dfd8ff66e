import { DateTime } from 'luxon';
import { AskbookError, createAnswer, type Answer } from '../../protocol/index.js';
import { counted } from '../../semantic/index.js';
import { listing } from '../listing.js';
import type { AuditInput } from '../operations/audit.js';
import type { Workspace } from '../workspace.js';
import type { AuditRecord } from './record.js';

const UNITS = { m: 'minutes', h: 'hours', d: 'days' } as const;

export async function readAudit(
  workspace: Workspace,
  { trace, since, before, limit = 50, full, ...exact }: AuditInput,
  signal?: AbortSignal,
): Promise<Answer> {
  const log = await workspace.recorder.auditLog();
  const period = { since: since && instant(since), before: before && instant(before) };
  const found = await log.find({ ...exact, ...period, traceId: trace, limit: limit + 1 }, signal);
  const records = found.records.slice(0, limit);
  const place = workspace.isShared ? '' : ` The log is at ${log.label}`;
  const more = found.records.length > limit ? ' There are more: raise --limit, or filter.' : '';
  const skipped = `Skipped ${counted(found.unreadable, 'line')}: cut short, or written by a later release.`;
  return createAnswer({
    ...listing(records.map((record) => rowOf(record, full))),
    text: `${counted(records.length, 'record')}, newest first.${more}${place}`,
    notices: found.unreadable > 0 ? [skipped] : [],
  });
}

function rowOf(record: AuditRecord, full = false) {
  const { time, user, role, via, operation, input, status, code, rowCount, ms, traceId } = record;
  return {
    ...{ time, user: user ?? (via === 'local' ? '(owner)' : ''), role, via, operation, input },
    ...{ status, code, rows: rowCount, ms, trace_id: traceId, sql: record.sql.join(';\n') },
    ...(full && {
      principal: record.principal,
      address: record.address,
      sent_to: record.sentTo?.join(', '),
      other_sql: record.otherSql?.join(';\n'),
    }),
  };
}

function instant(typed: string): string {
  const [, count, unit] = /^(\d{1,5})([mhd])$/.exec(typed) ?? [];
  const time = unit
    ? DateTime.utc().minus({ [UNITS[unit as keyof typeof UNITS]]: Number(count) })
    : DateTime.fromISO(typed.replace(' ', 'T'), { zone: 'utc' });
  if (time.isValid && (unit ?? /^\d{4}-/.test(typed))) return time.toJSDate().toISOString();
  const remedy = 'Write 2026-03-18 or 2026-03-18T14:00 (in UTC), or an age such as 30m, 12h or 7d.';
  throw new AskbookError('usage', `${typed} is not a time.`, remedy);
}
