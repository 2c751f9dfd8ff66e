import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';

export interface ChatRequest {
  model: string;
  messages: { role: string; content: string }[];
  options: { num_predict?: number; num_ctx?: number; stop?: string[]; [other: string]: unknown };
  /** Every message's content, joined by line breaks. */
  text: string;
  /** Whether the client hung up before the reply was over. */
  aborted: boolean;
  [other: string]: unknown;
}

export type Scripted =
  /** The whole reply. If it begins with the request's `replyStart`, only the rest is sent. */
  | string
  /** Sends `after`, or else not even headers, and then nothing more. */
  | { hang: true; after?: string }
  /** An HTTP error, or with `after` an error in the middle of the stream. */
  | { fail: string; status?: number; after?: string }
  /** Sends `after`, then repeats this until the client hangs up. */
  | { loop: string; after?: string }
  /** Writes the response itself, as a broken server would. */
  | { raw: (response: ServerResponse) => unknown };

export type ScriptedReply = Scripted | ((request: ChatRequest) => Scripted | Promise<Scripted>);

export interface ServedModel {
  name: string;
  parameters?: number;
  context?: number;
  capabilities?: string[];
  remoteHost?: string;
}

const tokensOf = (text: string) => text.match(/\s*\S+|\s+/g) ?? [];

function sendJson(response: ServerResponse, body: unknown, status = 200) {
  response.writeHead(status, { 'content-type': 'application/json; charset=utf-8' });
  response.end(JSON.stringify(body));
}

async function chat(request: ChatRequest, reply: Scripted, response: ServerResponse) {
  const line = (body: object) => {
    if (!response.headersSent) response.writeHead(200, { 'content-type': 'application/x-ndjson' });
    response.write(`${JSON.stringify(body)}\n`);
  };
  const say = (content: string, rest = {}) =>
    line({ model: request.model, message: { role: 'assistant', content }, done: false, ...rest });

  if (typeof reply === 'string') {
    const last = request.messages.at(-1);
    const opening = last?.role === 'assistant' ? last.content : '';
    let text = reply.startsWith(opening) ? reply.slice(opening.length) : reply;
    for (const stop of request.options.stop ?? []) text = text.split(stop)[0];
    const tokens = tokensOf(text);
    const sent = tokens.slice(0, request.options.num_predict);
    for (const token of sent) say(token);
    const done_reason = sent.length < tokens.length ? 'length' : 'stop';
    const prompt_eval_count = tokensOf(request.text).length;
    say('', { done: true, done_reason, prompt_eval_count, eval_count: sent.length });
    return response.end();
  }
  if ('raw' in reply) return reply.raw(response);
  for (const token of tokensOf(reply.after ?? '')) say(token);
  if ('fail' in reply) {
    if (!reply.after) return sendJson(response, { error: reply.fail }, reply.status ?? 500);
    line({ error: reply.fail });
    return response.end();
  }
  while ('loop' in reply && !request.aborted) {
    say(reply.loop);
    await sleep(2);
  }
}

function shown({ parameters = 7e9, context = 32768, capabilities, remoteHost }: ServedModel) {
  return {
    capabilities: capabilities ?? ['completion'],
    remote_host: remoteHost,
    model_info: {
      'general.architecture': 'llama',
      'general.parameter_count': parameters,
      'llama.context_length': context,
    },
  };
}

/**
 * A loopback server that speaks Ollama's protocol. A list of replies is used up in order (push to
 * `replies` for more), and a single function answers every request. Read-aheads use up no reply,
 * and are recorded apart. With `env`, the model `scripted` is the automatic choice.
 */
export async function startScriptedModel(
  script: ScriptedReply[] | Exclude<ScriptedReply, Scripted> = [],
  {
    models = [{ name: 'scripted:latest' }],
    readAhead = '',
    port = 0,
  }: { models?: ServedModel[]; readAhead?: ScriptedReply; port?: number } = {},
) {
  const replies = Array.isArray(script) ? [...script] : [];
  const requests: ChatRequest[] = [];
  const readAheads: ChatRequest[] = [];
  const nextReply = () =>
    replies.shift() ?? (Array.isArray(script) ? { fail: 'the script has no reply left' } : script);

  const server = createServer(async (incoming, response) => {
    if (incoming.url === '/api/tags') {
      const listed = models.map(({ name, parameters = 7e9 }) => ({ name, size: parameters / 8 }));
      return sendJson(response, { models: listed });
    }
    const body = (await json(incoming).catch(() => ({}))) as ChatRequest;
    const model = models.find(({ name }) => [body.model, `${body.model}:latest`].includes(name));
    if (!model) return sendJson(response, { error: `model '${body.model}' not found` }, 404);
    if (incoming.url === '/api/show') return sendJson(response, shown(model));

    const text = body.messages.map(({ content }) => content).join('\n');
    const request = { ...body, text, aborted: false };
    const readsAhead = request.options.num_predict === 1;
    (readsAhead ? readAheads : requests).push(request);
    response.on('close', () => (request.aborted = !response.writableEnded));
    if (tokensOf(text).length > (request.options.num_ctx ?? 4096) && request.truncate === false) {
      return sendJson(response, { error: 'the input length exceeds the context length' }, 400);
    }
    const reply = readsAhead ? readAhead : nextReply();
    await chat(request, typeof reply === 'function' ? await reply(request) : reply, response);
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  // An empty store, so that a model installed on this machine is never picked up.
  const store = mkdtempSync(join(tmpdir(), 'askbook-models-'));

  return {
    env: { OLLAMA_HOST: host, ASKBOOK_MODELS: store },
    replies,
    requests,
    readAheads,
    get aborts() {
      return [...requests, ...readAheads].filter(({ aborted }) => aborted).length;
    },
    async close() {
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
      rmSync(store, { recursive: true, force: true });
    },
  };
}

/** An OLLAMA_HOST where nothing listens: a port that this process has just given back. */
export async function absentOllama() {
  const server = await startScriptedModel();
  await server.close();
  return server.env.OLLAMA_HOST;
}
