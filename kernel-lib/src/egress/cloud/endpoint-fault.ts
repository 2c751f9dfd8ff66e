import { AskbookError } from '../../protocol/index.js';
import { serviceName, type Endpoint } from './endpoint.js';

type FaultKind =
  | 'daily-cap'
  | 'rate-limit'
  | 'retired'
  | 'bad-key'
  | 'too-large'
  | 'bad-request'
  | 'timeout'
  | 'outage';

const KEYS = { groq: 'GROQ_API_KEY', openai: 'OPENAI_API_KEY', ollama: 'the sign-in to Ollama' };

/** An endpoint did not answer. Its own words are not repeated: they can quote the key. */
export class EndpointFault extends AskbookError {
  constructor(
    readonly kind: FaultKind,
    endpoint: Endpoint,
    /** `retryAfterMs`: how long the service asked to be left alone. */
    readonly facts: { readonly reason?: string; readonly retryAfterMs?: number } = {},
  ) {
    const { model, service } = endpoint;
    const later = 'Ask again later.';
    const [what, remedy] = {
      'daily-cap': [`has reached its daily cap for ${model}`, later],
      'rate-limit': [`has reached its rate limit for ${model}`, later],
      retired: [
        `does not offer ${model}, which may be retired`,
        `Name another with --model ${service}:NAME.`,
      ],
      'bad-key': ['refused the key', `Check ${KEYS[service]}.`],
      'too-large': ['cannot take a prompt of this size', 'Connect fewer tables.'],
      'bad-request': ['could not serve the request', 'Try another model.'],
      timeout: ['did not answer in time', later],
      outage: ['is not available', later],
    }[kind] as [string, string];
    super(
      'model-failed',
      `${serviceName(endpoint)} ${what}${facts.reason ? ` (${facts.reason})` : ''}.`,
      remedy,
    );
  }
}

export function faultOf(
  endpoint: Endpoint,
  status: number,
  retryAfter: string | null,
  body: string,
) {
  const retryAfterMs = waitIn(retryAfter, body);
  return new EndpointFault(kindOf(status, body), endpoint, {
    reason: `HTTP ${status}`,
    retryAfterMs,
  });
}

function kindOf(status: number, body: string): FaultKind {
  if (status === 429)
    return /\([TR]PD\)|per day|insufficient_quota/.test(body) ? 'daily-cap' : 'rate-limit';
  if (status === 404 || /model_(not_found|decommissioned)/.test(body)) return 'retired';
  if (status === 401 || status === 403) return 'bad-key';
  if (status === 413 || /context[_ ]length/.test(body)) return 'too-large';
  return status === 400 || status === 422 ? 'bad-request' : 'outage';
}

/** From the header, in seconds or as a date, or else from words such as "try again in 9m38.016s". */
function waitIn(header: string | null, body: string): number | undefined {
  const said = /try again in (?:(\d+)h)?(?:(\d+)m(?!s))?(?:([\d.]+)(m?)s)?/.exec(body);
  const [, hours = 0, minutes = 0, seconds = 0, milli] = said ?? [];
  const waits = [
    header ? Number(header) * 1000 : NaN,
    Date.parse(header ?? '') - Date.now(),
    said
      ? (Number(hours) * 60 + Number(minutes)) * 60_000 + Number(seconds) * (milli ? 1 : 1000)
      : NaN,
  ];
  return waits.find((ms) => Number.isFinite(ms) && ms >= 0);
}
