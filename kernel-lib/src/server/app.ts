import { Hono } from 'hono';
import { secureHeaders } from 'hono/secure-headers';
import { AskbookError, SERVER_API } from '../protocol/index.js';
import { errorAnswer, logLine } from '../session/index.js';
import { ownOrigin } from './auth/own-origin.js';
import { HttpProblem, statusOf } from './http-problem.js';
import { mountMcp } from './mcp/mount-mcp.js';
import { mountAccount } from './routes/account.js';
import { mountOperations } from './routes/operations.js';
import { openApi } from './routes/open-api.js';
import { mountRuns } from './routes/runs.js';
import type { App, Service } from './service.js';

export function createApp(service: Service): App {
  const app: App = new Hono();
  app.use(secureHeaders({ strictTransportSecurity: false }), (c, next) => {
    c.header('cache-control', 'no-store');
    return next();
  });
  // A load balancer asks by address, so this comes before the check of the Host.
  app.get('/healthz', async (c) => {
    await service.checkHealth();
    return c.json({ status: 'ok', askbook: SERVER_API });
  });
  app.use(ownOrigin(service.settings));

  mountAccount(app, service);
  mountOperations(app, service);
  mountRuns(app, service);
  mountMcp(app, service);
  const description = openApi(service.settings);
  app.get('/openapi.json', (c) => c.json(description));

  app.notFound(() => {
    throw new HttpProblem(404, 'usage', 'There is no such route.', 'See GET /openapi.json.');
  });
  app.onError((error, c) => {
    const answer = errorAnswer(error);
    if (error instanceof HttpProblem) return c.json(answer, error.status, error.headers);
    if (error instanceof AskbookError) return c.json(answer, statusOf(answer));
    // The caller may be a stranger, so only the log says what it was.
    service.settings.session.log?.(logLine('error', answer.text));
    return c.json({ ...answer, text: 'The server met an error. Its log has the cause.' }, 500);
  });
  return app;
}
