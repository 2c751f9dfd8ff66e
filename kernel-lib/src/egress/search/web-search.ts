import { createHash } from 'node:crypto';
import { cacheFolder } from '../cache-folder.js';
import { AskbookError, type WebLink } from '../../protocol/index.js';
import type { Boundary } from '../boundary.js';
import { cleanQuery, type SearchQuery } from './clean-query.js';
import { SearchCache, type FindParaphrase } from './search-cache.js';
import { askSearxng, serverName, type SearchRequest } from './searxng.js';
import { searchServer, type SearchSettings } from './settings.js';
import { isTrusted } from './trusted-domains.js';

interface SearchOptions {
  readonly settings: SearchSettings;
  readonly env: NodeJS.ProcessEnv;
  readonly boundary: Pick<Boundary, 'mode' | 'receipt' | 'scanner'>;
  readonly findParaphrase?: FindParaphrase;
  readonly signal?: AbortSignal;
}

export interface Found {
  /** The words that were searched for. */
  readonly query: string;
  readonly links: readonly WebLink[];
  /** False when the project lists no trusted domains. No model may then read the links. */
  readonly trusted: boolean;
  readonly notices: readonly string[];
}

const MOST_LINKS = 5;
const MOST_SITES = 10;
const UNVETTED =
  'The project lists no trusted domains, so these results are from any site and are not summarised. List some under search.trustedDomains in askbook.yaml.';

/** The one way to search. Throws `AskbookError` when search is off, forbidden or failing. */
export async function searchWeb(asked: SearchQuery, options: SearchOptions): Promise<Found> {
  const { settings, env, boundary, findParaphrase, signal } = options;
  const server = allowedServer(options);
  const { trustedDomains: domains, publicWords } = settings;
  const { query, leftOut } = await cleanQuery(asked, { ...boundary, publicWords, signal });
  const trusted = domains.length > 0;
  const notices: string[] = [];
  const found = (links: readonly WebLink[]): Found => ({
    query,
    links,
    trusted,
    notices: trusted || links.length === 0 ? notices : [UNVETTED, ...notices],
  });
  if (leftOut.length > 0)
    notices.push(
      `Left out of the search, as personal data or a value of the data: ${leftOut.join(', ')}.`,
    );

  const cache = new SearchCache({
    folder: cacheFolder(env),
    scope: createHash('sha256')
      .update(JSON.stringify([server.origin, server.pathname, [...new Set(domains)].sort()]))
      .digest('hex'),
    lifetimeMs: settings.cacheHours * 3_600_000,
    findParaphrase,
  });
  const kept = await cache.find(query, signal);
  if (kept) {
    const when = new Date(kept.at).toISOString().slice(0, 16).replace('T', ' ');
    notices.push(`From the cache: “${kept.query}” was searched for at ${when} UTC.`);
    return found(kept.links);
  }

  const timeoutMs = Math.ceil(settings.timeoutSeconds * 1000);
  const request = { server, env, receipt: boundary.receipt, timeoutMs, signal };
  const { links, unresponsive } = await trustedResults(query, domains, request);
  if (unresponsive.length > 0) {
    const silent = `Engines behind ${serverName(server)} did not answer (${unresponsive.join('; ')})`;
    if (links.length === 0)
      throw new AskbookError('search-failed', `${silent}.`, 'Ask again later, or look at its log.');
    notices.push(`${silent}, so results may be missing.`);
  }
  if (links.length > 0) {
    await cache.keep(query, links).catch(() => {
      notices.push(
        'The search could not be cached. Set ASKBOOK_CACHE to a folder that you can write to.',
      );
    });
  }
  return found(links);
}

function allowedServer({ settings, env, boundary }: SearchOptions): URL {
  const needs = 'This is a question for the web, not for the data, and';
  if (boundary.mode === 'local') {
    const remedy = 'To allow it, unset LLM_MODE and take llmMode out of askbook.yaml.';
    throw new AskbookError('egress-refused', `${needs} local mode forbids search.`, remedy);
  }
  const server = searchServer(settings, env);
  if (server) return server;
  throw new AskbookError(
    'no-search',
    `${needs} no web search is configured.`,
    'Run a SearXNG with json among its search.formats, and give its address in SEARXNG_URL or as search.url in askbook.yaml.',
  );
}

async function trustedResults(query: string, domains: readonly string[], request: SearchRequest) {
  const isWanted = ({ url }: WebLink) => domains.length === 0 || isTrusted(url, domains);
  let page = await askSearxng(query, request);
  // Not every engine knows `site:`, so it is used only when other sites have filled the page.
  if (page.links.length > 0 && !page.links.some(isWanted)) {
    const sites = domains.slice(0, MOST_SITES).map((domain) => `site:${domain}`);
    page = await askSearxng(`${query} ${sites.join(' OR ')}`, request);
  }
  const links = page.links
    .filter(isWanted)
    .filter(({ url }, at, all) => all.findIndex((other) => other.url === url) === at);
  return { ...page, links: links.slice(0, MOST_LINKS) };
}
