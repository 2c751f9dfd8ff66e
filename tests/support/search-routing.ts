import { fileURLToPath } from 'node:url';
import { openSession } from '../../kernel-lib/src/session/index.js';
import { TODAY } from './bookshop.js';

export function openExample(name, options = {}) {
  const project = fileURLToPath(new URL(`../../semantic/${name}`, import.meta.url));
  return openSession({ project, today: TODAY, model: 'none', ...options });
}

/** Where a question went, as its answer shows in a session with no model and no search. */
export async function routeOf(session, question) {
  const { code, status, text, timings } = await session.run('ask', { question });
  if (code === 'no-search') return 'web';
  if (status === 'failed') return text;
  if ('groundMs' in timings) return 'data';
  return status === 'clarify' ? 'neither' : 'definition';
}
