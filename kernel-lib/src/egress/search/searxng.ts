import { unescape } from 'node:querystring';
import type { Response } from 'undici';
import { AskbookError, shorten, webAddress, type WebLink } from '../../protocol/index.js';
import type { Receipt } from '../ledger.js';
import { dispatcherFor } from '../proxy.js';
import { timeLimit } from '../time-limit.js';

export interface SearchRequest {
  readonly server: URL;
  readonly env: NodeJS.ProcessEnv;
  readonly receipt: Receipt;
  readonly timeoutMs: number;
  readonly signal?: AbortSignal;
}

interface ResultPage {
  readonly links: readonly WebLink[];
  /** The engines behind the server that gave no answer, each with its reason. */
  readonly unresponsive: readonly string[];
}

const MOST_BYTES = 2_000_000;
const LONGEST = { title: 150, snippet: 500, url: 2000, engine: 80 };

const REMEDIES: Readonly<Record<number, string>> = {
  401: 'Put the user name and password in SEARXNG_URL.',
  403: 'List json under search.formats in its settings.yml, and restart it.',
  404: 'Check that the address is that of a SearXNG.',
  429: 'Turn server.limiter off in its settings.yml, or add this machine to its pass list.',
};

export const serverName = ({ host }: URL): string => `SearXNG at ${host}`;

/** SearXNG reads a word that starts with one of these as an order: `!!g` redirects to Google. */
export const withoutOperators = (query: string): string =>
  query.replace(/(?<![^\s\p{Cc}])[!?:<]+/gu, '');

const oneLine = (text: string, length: number): string =>
  shorten(
    text
      .replace(/[\s\p{Cc}]+/gu, ' ')
      .replace(/\p{Cf}/gu, '')
      .trim(),
    length,
  );

/** The first page of results. The query is on the receipt before it is sent. */
export async function askSearxng(query: string, request: SearchRequest): Promise<ResultPage> {
  const { server, env, receipt, timeoutMs, signal } = request;
  const { fetch } = (await import('undici')).default;
  const patience = timeLimit(timeoutMs, signal);
  const dispatcher = await dispatcherFor(server, env);
  const failure = (what: string, remedy: string, cause?: unknown) =>
    new AskbookError('search-failed', `${serverName(server)} ${what}.`, remedy, { cause });
  signal?.throwIfAborted();
  receipt.record({ to: serverName(server), text: query });
  try {
    // A POST keeps the question out of the server's access log.
    const response = await fetch(
      server.origin + server.pathname.replace(/\/*(search\/*)?$/, '/search'),
      {
        method: 'POST',
        body: new URLSearchParams({ q: query, format: 'json' }),
        headers: { accept: 'application/json', ...authorization(server) },
        redirect: 'manual',
        signal: patience,
        dispatcher,
      },
    );
    const { status } = response;
    if (status >= 300 && status < 400)
      throw failure('answered with a redirect, which is never followed', 'Give its final address.');
    if (!response.ok)
      throw failure(`answered with HTTP ${status}`, REMEDIES[status] ?? 'Look at its log.');
    const body = await readUpTo(MOST_BYTES, response);
    if (body === undefined) throw failure('sent more than 2 MB', REMEDIES[404] ?? '');
    const page = await parsePage(body);
    if (!page) throw failure('did not answer with search results', REMEDIES[404] ?? '');
    return page;
  } catch (error) {
    signal?.throwIfAborted();
    if (error instanceof AskbookError) throw error;
    if (patience.aborted)
      throw failure(
        `did not answer in ${timeoutMs / 1000} s`,
        'Ask again, or raise search.timeoutSeconds.',
      );
    const { code = 'no connection' } = ((error as Error).cause ?? {}) as { code?: string };
    throw failure(`could not be reached (${code})`, 'Start it, or correct its address.', error);
  } finally {
    await dispatcher.destroy();
  }
}

function authorization({ username, password }: URL): Record<string, string> {
  if (!username && !password) return {};
  return {
    authorization: `Basic ${Buffer.from(unescape(`${username}:${password}`)).toString('base64')}`,
  };
}

async function readUpTo(most: number, { body }: Response): Promise<string | undefined> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of (body ?? []) as AsyncIterable<Uint8Array>) {
    if ((bytes += chunk.length) > most) return undefined;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}

async function parsePage(body: string): Promise<ResultPage | undefined> {
  const { z } = await import('zod');
  const text = z.string().catch('');
  const result = z.object({ url: z.string(), title: text, content: text });
  const page = z.object({
    results: z.array(z.unknown()),
    unresponsive_engines: z.array(z.array(text)).catch([]),
  });
  let parsed;
  try {
    parsed = page.parse(JSON.parse(body));
  } catch {
    return undefined;
  }
  return {
    links: parsed.results.flatMap((each) => {
      const { url = '', title = '', content = '' } = result.safeParse(each).data ?? {};
      const address = webAddress(url);
      if (!address || address.href.length > LONGEST.url) return [];
      return {
        title: oneLine(title, LONGEST.title) || address.host,
        url: address.href,
        snippet: oneLine(content, LONGEST.snippet),
      };
    }),
    unresponsive: parsed.unresponsive_engines
      .slice(0, 10)
      .map((engine) => oneLine(engine.join(': '), LONGEST.engine)),
  };
}
