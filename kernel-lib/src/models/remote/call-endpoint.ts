import { setTimeout as sleep } from 'node:timers/promises';
import { EndpointFault, sendChat, timeLimit } from '../../egress/index.js';
import type { Endpoint, EndpointReply, EndpointRequest } from '../../egress/index.js';
import type { RemoteOptions } from './find-endpoint.js';
import { limitInForce, rememberLimit, type Limit } from './remembered-limit.js';

export interface CallOptions extends RemoteOptions {
  /** How long a reply may take, unless ASKBOOK_MODEL_TIMEOUT says. */
  readonly patienceSeconds: number;
  readonly onWait?: (seconds: number) => void;
}

/** Reasoning counts against the limit on a reply. */
export const REASONING_TOKENS = 1000;

/** All the waiting for one reply. A local model would take about as long. */
const LONGEST_WAIT_MS = 20_000;
const MOST_WAITS = 2;
const UNSTATED_MS = { 'rate-limit': 2000, 'daily-cap': 3_600_000 };
const DAY_MS = 86_400_000;

/** Waits out a short rate limit and remembers a long one. Throws `EndpointFault`. */
export async function callEndpoint(
  endpoint: Endpoint,
  request: EndpointRequest,
  options: CallOptions,
): Promise<EndpointReply> {
  const { env, signal, onWait } = options;
  const limited = ({ kind, until }: Limit) => {
    const minutes = Math.ceil((until - Date.now()) / 60_000);
    return new EndpointFault(kind, endpoint, { reason: `it resets within ${minutes} min` });
  };
  const known = await limitInForce(endpoint, env);
  if (known) throw limited(known);
  for (let waits = 0, waitedMs = 0; ; waits++) {
    const outcome = await sendOnce(endpoint, request, options);
    if (!(outcome instanceof EndpointFault)) return outcome;
    const { kind, facts } = outcome;
    if (kind !== 'daily-cap' && kind !== 'rate-limit') throw outcome;
    const ms = Math.min(facts.retryAfterMs ?? UNSTATED_MS[kind], DAY_MS);
    waitedMs += ms;
    if (kind === 'daily-cap' || waits === MOST_WAITS || waitedMs > LONGEST_WAIT_MS) {
      const limit = { kind, until: Date.now() + ms };
      const fault = limited(limit);
      await rememberLimit(endpoint, env, limit);
      throw fault;
    }
    onWait?.(Math.ceil(ms / 1000));
    await sleep(ms, undefined, { signal });
  }
}

async function sendOnce(endpoint: Endpoint, request: EndpointRequest, options: CallOptions) {
  const chosen = Number(options.env.ASKBOOK_MODEL_TIMEOUT);
  const seconds = chosen > 0 ? chosen : options.patienceSeconds;
  const signal = timeLimit(seconds * 1000, options.signal);
  try {
    const maxTokens = request.maxTokens + REASONING_TOKENS;
    return await sendChat(endpoint, { ...request, maxTokens }, { ...options, signal });
  } catch (error) {
    options.signal?.throwIfAborted();
    if (signal.aborted) return new EndpointFault('timeout', endpoint, { reason: `${seconds} s` });
    if (error instanceof EndpointFault) return error;
    throw error;
  }
}
