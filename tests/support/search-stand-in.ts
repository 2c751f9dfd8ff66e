import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { bookshop, TODAY } from './bookshop.js';
import { scratchFolder } from './scratch-folder.js';
import { startScriptedModel } from './scripted-model.js';
import { ownData } from './shared-data.js';

export const ERROR_809 = {
  url: 'https://docs.vendor.example/vpn/809',
  title: 'VPN error 809',
  content: 'Error 809 means that a firewall blocks UDP ports 500 and 4500. Open both ports.',
};

/** A loopback server that records each search. `reply` is a page, or a function that writes one. */
export async function startSearchStandIn(reply = { results: [ERROR_809] }) {
  const requests = [];
  const server = createServer(async (incoming, response) => {
    const body = await text(incoming);
    const { method, url, headers } = incoming;
    const request = { method, url, headers, body, query: new URLSearchParams(body).get('q') };
    requests.push(request);
    const page = typeof reply === 'function' ? reply(response, request) : reply;
    if (page?.results) response.end(JSON.stringify({ unresponsive_engines: [], ...page }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => {
    server.closeAllConnections();
    return new Promise((resolve) => server.close(resolve));
  };
  onTestFinished(close);
  return { url: `http://127.0.0.1:${server.address().port}`, requests, close };
}

/** A session on the bookshop that searches at `url`, with a cache of its own. */
export async function openWithSearch(
  url,
  { search, settings, replies, env, files, db = ['data'], data = ownData, ...options } = {},
) {
  const project = { search: { trustedDomains: ['vendor.example'], ...search }, ...settings };
  const { open } = data({ ...bookshop, 'askbook.yaml': JSON.stringify(project), ...files }, db);
  const model = await startScriptedModel(replies);
  const session = open({
    today: TODAY,
    model: replies ? undefined : 'none',
    env: { ...model.env, SEARXNG_URL: url, ASKBOOK_CACHE: scratchFolder(), ...env },
    ...options,
  });
  onTestFinished(async () => {
    await session.close();
    await model.close();
  });
  return { model, session, ask: (question, run) => session.run('ask', { question }, run) };
}
