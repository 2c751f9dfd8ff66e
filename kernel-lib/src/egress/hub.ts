import type { Response } from 'undici';
import { AskbookError } from '../protocol/index.js';
import { proxyAgent } from './proxy.js';

export interface HubOptions {
  readonly env: NodeJS.ProcessEnv;
  readonly signal?: AbortSignal;
}

export interface HubFile {
  readonly repository: string;
  readonly name: string;
  readonly bytes: number;
  /** Large files are known by their SHA-256, small ones by their git object id. */
  readonly digest: { readonly kind: 'sha256' | 'git'; readonly hex: string };
}

/** The hub answered, and said no. Trying again will not help. */
export class HubRefusal extends AskbookError {
  constructor(repository: string, status: number) {
    super(
      'download-failed',
      `The model hub refused ${repository} (HTTP ${status}).`,
      'Check the name. A gated or private model needs HF_TOKEN.',
    );
  }
}

const SILENCE_MS = 120_000;

/** A GET from Hugging Face, or from the mirror in HF_ENDPOINT. It carries no user data. */
export async function hubGet(
  repository: string,
  path: string,
  { env, signal }: HubOptions,
  headers: Record<string, string> = {},
): Promise<Response> {
  const { fetch } = (await import('undici')).default;
  const endpoint = (env.HF_ENDPOINT || 'https://huggingface.co').replace(/\/+$/, '');
  // fetch drops the token when a redirect leaves the hub's origin.
  const response = await fetch(`${endpoint}/${path}`, {
    headers: {
      ...headers,
      ...(env.HF_TOKEN && { authorization: `Bearer ${env.HF_TOKEN.trim()}` }),
    },
    signal,
    dispatcher: await proxyAgent(env, SILENCE_MS),
  });
  if (response.ok) return response;
  await response.body?.cancel();
  if ([401, 403, 404].includes(response.status)) throw new HubRefusal(repository, response.status);
  throw new Error(`HTTP ${response.status}`);
}

/** What to throw when a request to the hub ended in `error`. */
export function hubFailure(what: string, error: unknown, signal?: AbortSignal): unknown {
  if (signal?.aborted) return signal.reason;
  if (error instanceof AskbookError || !(error instanceof Error)) return error;
  // fetch gives the network's reason as the cause. Its other messages can quote the token.
  const reason = error instanceof TypeError ? error.cause : error;
  return new AskbookError(
    'download-failed',
    `${what} could not be fetched: ${reason instanceof Error ? reason.message : 'the request was not valid'}.`,
    'Check the network, HF_ENDPOINT and HF_TOKEN, and run the command again. It resumes where it stopped.',
  );
}

/** The files at the top of a repository. */
export async function listHubFiles(repository: string, options: HubOptions): Promise<HubFile[]> {
  const { z } = await import('zod');
  const hex = z.string().regex(/^[\da-f]+$/);
  const fileEntry = z.object({
    type: z.literal('file'),
    path: z.string().regex(/^\w[\w.+-]*$/),
    size: z.number(),
    oid: hex,
    lfs: z.object({ oid: hex }).optional(),
  });
  try {
    const response = await hubGet(repository, `api/models/${repository}/tree/main`, options);
    const entries = await response.json();
    if (!Array.isArray(entries)) throw new Error('the answer is not a list of files');
    return entries
      .flatMap((entry) => fileEntry.safeParse(entry).data ?? [])
      .map(({ path, size, oid, lfs }) => ({
        repository,
        name: path,
        bytes: size,
        digest: lfs ? { kind: 'sha256', hex: lfs.oid } : { kind: 'git', hex: oid },
      }));
  } catch (error) {
    throw hubFailure(repository, error, options.signal);
  }
}
