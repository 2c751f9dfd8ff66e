import { randomUUID } from 'node:crypto';
import { fromWire } from '../../protocol/index.js';
import { describeOperations, type OperationName } from '../../session/index.js';
import { contextOf, signedIn, whoIs } from '../auth/signed-in.js';
import { statusOf } from '../http-problem.js';
import { readBody } from '../read-body.js';
import { streamRun } from '../runs/stream-run.js';
import type { App, Call, RequestContext, Service } from '../service.js';
import { callBody, threadBody } from './bodies.js';

export function mountOperations(app: App, service: Service): void {
  const guard = signedIn(service);
  const accepts = (c: RequestContext, type: string) => c.req.header('accept')?.includes(type);
  const respond = (c: RequestContext, call: Call, streams = accepts(c, 'text/event-stream')) =>
    streams ? streamRun(c, service, call) : answerWhole(c, service, call);

  // Even those that no server permits have a route, so that the attempt is refused and audited.
  for (const { name } of describeOperations())
    app.post(`/operations/${name}`, guard, async (c) => respond(c, await readCall(c, name)));
  app.post('/report', guard, async (c) => respond(c, await readCall(c, 'report')));
  app.post('/chat', guard, async (c) => {
    const { thread = randomUUID(), ...call } = await readCall(c, 'ask');
    const streams = accepts(c, 'text/event-stream') || !accepts(c, 'application/json');
    return respond(c, { ...call, thread }, streams);
  });

  app.post('/names', guard, async (c) => {
    const call = await readBody(c, threadBody);
    const { principal } = c.var.caller;
    const tables = await service.threads.use(principal, call, (own) => own.names());
    const who = { ...whoIs(principal), ...contextOf(c, service) };
    await service.record({ ...who, operation: 'names', status: 'answered' });
    return c.json({ tables });
  });
}

async function readCall(c: RequestContext, operation: OperationName): Promise<Call> {
  const { thread, results, ...input } = await readBody(c, callBody);
  if (Array.isArray(input.parameters)) input.parameters = input.parameters.map(fromWire);
  return { thread, results, operation, input };
}

/** Nobody can be asked here, so SQL that needs approval is withheld. */
async function answerWhole(c: RequestContext, service: Service, call: Call): Promise<Response> {
  const file: Uint8Array[] = [];
  const answer = await service.run(c.var.caller.principal, call, {
    ...contextOf(c, service),
    signal: c.req.raw.signal,
    onEvent: (event) => event.kind === 'bytes' && file.push(event.bytes),
  });
  if (file.length > 0 && answer.status === 'answered')
    return c.body(Buffer.concat(file), 200, { 'content-type': 'application/octet-stream' });
  return c.json({ ...answer, thread: call.thread }, statusOf(answer));
}
