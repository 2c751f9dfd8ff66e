import type { Decision } from '../../protocol/index.js';
import { contextOf, signedIn, whoIs } from '../auth/signed-in.js';
import { HttpProblem } from '../http-problem.js';
import { readBody } from '../read-body.js';
import type { App, RequestContext, Service } from '../service.js';
import { cancelBody, resumeBody } from './bodies.js';

export function mountRuns(app: App, service: Service): void {
  /** Somebody else's run is answered as one that does not exist. */
  async function reply(c: RequestContext, operation: string, isFound: boolean, cause: string) {
    const event = { operation, ...whoIs(c.var.caller.principal), ...contextOf(c, service) };
    if (!isFound) {
      const missing = new HttpProblem(404, 'usage', cause, 'It may have ended already.');
      await service.recordProblem(missing, { ...event, status: 'refused' });
      throw missing;
    }
    await service.record({ ...event, status: 'answered' });
    return c.json({ status: 'accepted' }, 202);
  }

  app.post('/chat/resume', signedIn(service), async (c) => {
    const body = await readBody(c, resumeBody);
    const decision: Decision =
      body.decision === 'edit' ? { kind: 'edit', sql: body.sql } : { kind: body.decision };
    const isFound = await service.runs.decide(c.var.caller.principal.id, body.approval, decision);
    return reply(c, 'resume', isFound, 'No SQL of yours waits for that approval.');
  });

  app.post('/chat/cancel', signedIn(service), async (c) => {
    const { run } = await readBody(c, cancelBody);
    const isFound = await service.runs.cancel(c.var.caller.principal.id, run);
    return reply(c, 'cancel', isFound, 'You have no such run.');
  });
}
