import { isServerAddress } from '../../egress/index.js';
import { AskbookError } from '../../protocol/index.js';
import { permittedOperations } from '../access/permitted-operations.js';
import type { AuditEvent } from '../audit/recorder.js';
import { sessionOn } from '../open-session.js';
import type { SessionOptions } from '../session.js';
import { Workspace } from '../workspace.js';
import { requireMcp } from './mcp-setting.js';

/** A session for one MCP client. It never forwards to a server, whose answers it could not redact. */
export async function openMcpSession(options: SessionOptions) {
  if (options.db?.some(isServerAddress)) {
    const remedy = 'Point the MCP client at the path /mcp of that server.';
    throw new AskbookError('usage', 'A server cannot be reached over stdio.', remedy);
  }
  const workspace = new Workspace(options);
  const { recorder } = workspace;
  const audit = (event: AuditEvent) =>
    recorder.write(recorder.recordOf({ user: options.as, via: 'mcp', ...event }));
  try {
    await requireMcp(workspace);
    const principal = (await workspace.access())?.principal;
    const operationNames = permittedOperations(principal, false);
    return { ...sessionOn(workspace), operationNames, audit };
  } catch (error) {
    const code = error instanceof AskbookError ? error.problem.code : 'internal';
    await audit({ operation: 'mcp', status: 'refused', code }).finally(() => workspace.close());
    throw error;
  }
}
