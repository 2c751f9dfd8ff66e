import { modeOf, openSpan, releaseSpan, runInSpan } from '../../egress/index.js';
import type { Mode, Span, TraceIds } from '../../egress/index.js';
import { AskbookError, createAnswer, problemAnswer } from '../../protocol/index.js';
import type { Answer, OperationEvent, Problem } from '../../protocol/index.js';
import type { OperationRun } from '../operation.js';
import { traceIds } from '../tracing/trace-ids.js';
import type { Workspace } from '../workspace.js';
import { describeRun } from './describe-run.js';
import type { AuditRecord } from './record.js';

/** The sidebar sends these by itself, some at each key. The owner's own log leaves them out. */
const CHATTER = ['catalog', 'suggest', 'complete'];

interface Outcome {
  readonly answer: Answer;
  /** Where `answer` is redacted: the record has the SQL as it ran. */
  readonly whole?: Answer;
}

/** Runs an operation, and lets nothing of its result out before its record is safe. */
export async function recorded(
  workspace: Workspace,
  { name, input }: { readonly name: string; readonly input: unknown },
  run: OperationRun,
  work: (run: OperationRun, span: Span) => Promise<Outcome>,
): Promise<Answer> {
  const { recorder } = workspace;
  const isRequired = recorder.duty === 'required';
  const span = openSpan({ kind: 'operation', name, input });
  if (!isRequired && CHATTER.includes(name)) return (await work(run, span)).answer;

  const held: OperationEvent[] = [];
  const holdBack = (event: OperationEvent) => {
    if (event.kind === 'step') run.onEvent?.(event);
    else if (event.kind !== 'answer') held.push(event);
  };
  const ids = traceIds(run.traceparent);
  const recordAhead = async (operation: string, sentTo: string[]) => {
    const record = await recordOf(workspace, span, createAnswer({}), run, ids);
    const fault = await faultOf(
      recorder.write({ ...record, operation, status: 'started', sentTo }),
    );
    if (!fault) return;
    throw AskbookError.of(unrecorded(workspace, fault));
  };
  const outcome = await runInSpan<Outcome>(span, async () => {
    if (!isRequired) return work(run, span);
    // Before the work too, because it may send mail or ask a cloud model.
    const fault = await faultOf(recorder.auditLog().then((log) => log.check()));
    return fault
      ? { answer: problemAnswer(unrecorded(workspace, fault)) }
      : work({ ...run, onEvent: holdBack, recordAhead }, span);
  });

  let { answer } = outcome;
  const { status, code, rows } = answer;
  const told = { ...(outcome.whole ?? answer), status, code, rows };
  const record = await recordOf(workspace, span, told, run, ids);
  const fault = await faultOf(recorder.write(record));
  if (fault && isRequired) answer = problemAnswer(unrecorded(workspace, fault));
  else for (const event of held) run.onEvent?.(event);
  const notices = fault && !isRequired && !recorder.hasWarned ? [fault.message] : [];
  recorder.hasWarned = fault !== undefined;

  if (recorder.tracer.isConfigured) {
    span.output = answer;
    const ended = { ...record, status: answer.status, code: answer.code };
    const sent = recorder.tracer.send(span, ended, ids, await modeNow(workspace));
    if (sent) run.receipt.record(sent);
    notices.push(...recorder.tracer.takeNotices());
  }
  releaseSpan(span);
  return { ...answer, notices: [...answer.notices, ...notices], traceId: ids.traceId };
}

const faultOf = (work: Promise<void>) =>
  work.then(
    () => undefined,
    (error: unknown) => error as AskbookError,
  );

/** A server's users are not told where its log is. */
function unrecorded({ isShared }: Workspace, { problem }: AskbookError): Problem {
  const cause = 'The audit log cannot be written, so nothing is answered.';
  const remedy = "Tell the server's administrator.";
  return isShared ? { code: 'audit-failed', cause, remedy } : problem;
}

async function recordOf(
  workspace: Workspace,
  span: Span,
  answer: Answer,
  { via, address, receipt }: OperationRun,
  { traceId }: TraceIds,
): Promise<AuditRecord> {
  const principal = (await workspace.access()?.catch(() => undefined))?.principal;
  const user = principal?.user ?? workspace.options.as;
  const who = { user, principal: principal?.id, role: principal?.role, via, address };
  const { otherSql, ...described } = describeRun(span, answer, workspace.env);
  const sentTo = [...new Set(receipt.sent.map(({ to }) => to))];
  return workspace.recorder.recordOf(
    { ...who, operation: span.name, status: answer.status, code: answer.code },
    {
      ...described,
      traceId,
      otherSql: principal && otherSql,
      ms: Math.round((span.end ?? span.start) - span.start),
      sentTo: sentTo.length > 0 ? sentTo : undefined,
    },
  );
}

/** Where the mode cannot be read, it may be the local one. */
async function modeNow(workspace: Workspace): Promise<Mode> {
  try {
    const { settings } = await workspace.currentProject();
    return modeOf(workspace.env, settings.llmMode);
  } catch {
    return 'local';
  }
}
