import type { Finding } from '../../protocol/index.js';
import type { Mode } from '../mode.js';
import { serverName } from './searxng.js';
import { searchServer, type SearchSettings } from './settings.js';

/** Reads the settings only: a trial search would leave this machine. */
export function diagnoseSearch(
  settings: SearchSettings,
  env: NodeJS.ProcessEnv,
  mode: Mode,
): Finding {
  const subject = 'Web search';
  if (mode === 'local') return { subject, state: 'ok', detail: 'Off: local mode forbids it.' };
  const server = searchServer(settings, env);
  if (!server) return { subject, state: 'ok', detail: 'Off; SEARXNG_URL turns it on.' };
  const trusted = settings.trustedDomains.join(', ');
  if (trusted) return { subject, state: 'ok', detail: `${serverName(server)}, for ${trusted}.` };
  return {
    subject,
    state: 'warning',
    detail: `${serverName(server)}, with no trusted domains, so results are not summarised.`,
    remedy: 'List some under search.trustedDomains in askbook.yaml.',
  };
}
