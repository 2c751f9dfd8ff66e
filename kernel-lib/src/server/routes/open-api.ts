import { z } from 'zod';
import { STATUSES, TRUSTS } from '../../protocol/index.js';
import { release, servedOperations } from '../../session/index.js';
import type { Settings } from '../settings.js';
import { callBody, cancelBody, loginBody, resumeBody, threadBody } from './bodies.js';

const answer = z.looseObject({
  status: z.enum(STATUSES),
  code: z.string().optional().describe('Why it was not answered'),
  text: z.string().describe('The explanation, the question back, or the cause and remedy'),
  trust: z.enum(TRUSTS).nullable(),
  sql: z.string().nullable(),
  columns: z.array(z.looseObject({ name: z.string(), type: z.string() })),
  rows: z.array(z.array(z.unknown())),
  truncated: z.boolean(),
  notices: z.array(z.string()),
  verdict: z.enum(['green', 'amber', 'red']).optional(),
  pages: z.array(z.object({ name: z.string(), text: z.string() })).optional(),
  thread: z.string().optional(),
});

const account = z.object({
  data: z.string().optional().describe("What pins call the server's data"),
  user: z.string(),
  role: z.string(),
  expiresAt: z.iso.datetime(),
  operations: z.array(z.string()),
});

const EVENTS =
  'Events: run {run, thread}, step {label}, notice {text}, bytes {base64}, approval {approval, sql}, and last of all answer (an Answer).';

/** OpenAPI 3.1, from the schemas that check the requests. */
export function openApi({ url }: Settings): object {
  const { version } = release();
  const schemas: Record<string, unknown> = {};
  /** A schema's references to its own parts have to start at the document's root. */
  const json = (name: string, schema: z.ZodType) => {
    const $ref = `#/components/schemas/${name}`;
    const written = z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' });
    schemas[name] = JSON.parse(JSON.stringify(written).replaceAll('"$ref":"#', `"$ref":"${$ref}`));
    return { 'application/json': { schema: { $ref } } };
  };
  const whole = json('Answer', answer);
  const route = (operationId: string, summary: string, responses: object, body?: z.ZodType) => ({
    operationId,
    summary,
    requestBody: body && { required: true, content: json(`${operationId}Request`, body) },
    responses: { ...responses, default: { description: 'A refusal or a fault', content: whole } },
  });
  const ok = (description: string, content?: object) => ({ 200: { description, content } });
  const accepted = { 202: { description: 'The stream of the run goes on, or ends' } };
  const answered = ok('The answer', {
    ...whole,
    'text/event-stream': { schema: { type: 'string', description: EVENTS } },
  });

  const aliases: Record<string, string | undefined> = { ask: 'chat', report: 'report' };
  const operations = servedOperations().flatMap(({ name, summary, input }) => {
    const body = z.strictObject({ ...input.shape, ...callBody.shape });
    const alias = aliases[name];
    const own = [`/operations/${name}`, { post: route(name, summary, answered, body) }] as const;
    return alias
      ? [own, [`/${alias}`, { post: route(`${alias}Route`, summary, answered, body) }] as const]
      : [own];
  });
  const token = json('Login', account.extend({ token: z.string() }));
  const open = (described: object) => ({ ...described, security: [] });
  const paths = {
    '/healthz': { get: open(route('health', 'Tell whether the server can answer', ok('It can'))) },
    '/login': { post: open(route('login', 'Get a token', ok('The token', token), loginBody)) },
    '/me': { get: route('me', "Tell the token's user", ok('The user', json('Account', account))) },
    '/model': { get: route('model', "Name the server's language model", ok('Its name, or null')) },
    '/names': { post: route('names', 'List the names that SQL may use', ok('Tables'), threadBody) },
    '/chat/resume': { post: route('resume', 'Run, edit or reject SQL', accepted, resumeBody) },
    '/chat/cancel': { post: route('cancel', 'Stop a run', accepted, cancelBody) },
    ...Object.fromEntries(operations),
  };
  return {
    openapi: '3.1.0',
    info: { title: 'Askbook', version },
    servers: [{ url: url?.href.replace(/\/$/, '') ?? '/' }],
    security: [{ bearer: [] }],
    paths,
    components: {
      schemas,
      securitySchemes: { bearer: { type: 'http', scheme: 'bearer', bearerFormat: 'JWT' } },
    },
  };
}
