import { AskbookError } from '../../protocol/index.js';
import { contextOf, signedIn, whoIs } from '../auth/signed-in.js';
import { HttpProblem } from '../http-problem.js';
import type { App, Service } from '../service.js';

const UNREADABLE = {
  code: 'bad-project',
  cause: "The project's settings cannot be read, so MCP is off.",
  remedy: "Tell the server's administrator.",
} as const;

/** Streamable HTTP, with no session of MCP's own: each request is its token's user's. */
export function mountMcp(app: App, service: Service): void {
  app.all('/mcp', signedIn(service), async (c) => {
    const { principal } = c.var.caller;
    const from = contextOf(c, service);
    const who = { ...from, ...whoIs(principal), via: 'mcp' };
    await service.host.requireMcp().catch(async (error: unknown) => {
      // What is wrong with a project's file is not for its users to read.
      const isRule = error instanceof AskbookError && error.problem.code === 'egress-refused';
      const { code, cause, remedy } = isRule ? error.problem : UNREADABLE;
      const refusal = new HttpProblem(403, code, cause, remedy);
      await service.recordProblem(refusal, { ...who, operation: 'mcp', status: 'refused' });
      throw refusal;
    });

    const { answerRequest } = await import('./mcp-server.js');
    return answerRequest(c.req.raw, {
      operations: service.host.operationsOf(principal),
      run: ({ converses, ...call }, options) =>
        service.run(
          principal,
          { ...call, thread: converses ? 'mcp' : undefined },
          { ...from, ...options },
        ),
      turnedAway: (operation, { status, code }) =>
        service.record({ ...who, operation, status, code }),
    });
  });
}
