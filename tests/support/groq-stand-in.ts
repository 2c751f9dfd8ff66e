import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { openBookshop } from './bookshop.js';
import { scratchFolder } from './scratch-folder.js';

export const GROQ_KEY = 'gsk_zqkey000000000000000000';

const fault = (status, code, message, headers = {}) => ({
  status,
  headers,
  body: { error: { message, type: 'invalid_request_error', code } },
});
const limit = (cap, wait, seconds) =>
  fault(
    429,
    'rate_limit_exceeded',
    `Rate limit reached for model \`m\` on ${cap}: Limit 8000. Please try again in ${wait}.`,
    seconds === undefined ? {} : { 'retry-after': String(seconds) },
  );

/** Groq's errors, in the shapes that its documentation and its users' reports give. */
export const FAULTS = {
  dailyCap: limit('tokens per day (TPD)', '9m38.016s', 579),
  dailyCapInWords: limit('requests per day (RPD)', '1h2m3s'),
  briefCap: limit('tokens per day (TPD)', '1s', 1),
  longLimit: limit('tokens per minute (TPM)', '50.5s', 51),
  shortLimit: limit('tokens per minute (TPM)', '120ms'),
  waitingLimit: limit('tokens per minute (TPM)', '15s', 15),
  unknownModel: fault(404, 'model_not_found', 'The model does not exist.'),
  retired: fault(400, 'model_decommissioned', 'The model has been decommissioned.'),
  badKey: fault(401, 'invalid_api_key', `Invalid API Key ${GROQ_KEY}`),
  tooLarge: fault(413, 'rate_limit_exceeded', 'Request too large for model.'),
  badForm: fault(400, 'json_validate_failed', 'Failed to generate JSON.'),
  noCapacity: fault(498, 'capacity_exceeded', 'Flex tier capacity exceeded.'),
  outage: { status: 503, body: '<html>Service Unavailable</html>' },
  notJson: { status: 200, body: '<html>Sign in to this network</html>' },
  redirect: { status: 307, headers: { location: '/elsewhere' }, body: '' },
  hang: { hang: true },
  cut: { cut: true },
};

/** What the real service refuses before any model is asked. */
function refusal({ url, headers, body, json }) {
  if (!url.endsWith('/v1/chat/completions')) return fault(404, 'unknown_url', 'Unknown URL.');
  if (url.startsWith('/openai') && headers.authorization !== `Bearer ${GROQ_KEY}`)
    return FAULTS.badKey;
  if (body.length / 4 + json.max_completion_tokens > 8000) return FAULTS.tooLarge;
  const { strict, schema } = json.response_format?.json_schema ?? {};
  const isLoose = () =>
    schema.additionalProperties !== false ||
    Object.keys(schema.properties).some((name) => !schema.required.includes(name));
  return strict && isLoose() ? fault(400, 'invalid_schema', 'Invalid schema.') : undefined;
}

/** A loopback server that records every request. `replies` are used up in order. */
export async function startGroq(replies = []) {
  const requests = [];
  const server = createServer(async (incoming, response) => {
    const body = await text(incoming);
    const json = JSON.parse(body || '{}');
    const prompt = json.messages?.map(({ content }) => content).join('\n');
    const request = { url: incoming.url, headers: incoming.headers, body, json, prompt };
    requests.push(request);
    const next = refusal(request) ?? replies.shift() ?? FAULTS.outage;
    const given = typeof next === 'function' ? next(request) : next;
    if (given.hang) return;
    if (given.cut) return response.destroy();
    const said = typeof given === 'string' ? { content: given } : given;
    const message = { role: 'assistant', content: said.content };
    const choices = [{ index: 0, message, finish_reason: said.finish ?? 'stop' }];
    const { status = 200, headers, body: reply = { choices } } = said;
    const isText = typeof reply === 'string';
    response.writeHead(status, {
      'content-type': isText ? 'text/html' : 'application/json',
      ...headers,
    });
    response.end(isText ? reply : JSON.stringify(reply));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  const url = `http://127.0.0.1:${server.address().port}`;
  const env = {
    LLM_MODE: 'hybrid',
    GROQ_BASE_URL: url,
    GROQ_API_KEY: GROQ_KEY,
    ASKBOOK_CACHE: scratchFolder(),
  };
  return { url, env, replies, requests };
}

/** The bookshop in hybrid mode. With `local: null` there is no local model. */
export async function openHybrid({ cloud = [], local = [], env = {}, groq, ...options } = {}) {
  groq ??= await startGroq(cloud);
  const shop = await openBookshop({
    replies: local ?? [],
    served: local ? undefined : { name: 'embedder', capabilities: ['embedding'] },
    moreEnv: { ...groq.env, ...(typeof env === 'function' ? env(groq) : env) },
    ...options,
  });
  return { ...shop, groq };
}

/** The placeholders in a request's last message, each once. */
export const placeholdersIn = ({ json }) => [
  ...new Set(json.messages.at(-1).content.match(/\{\{\w+\}\}/g)),
];
