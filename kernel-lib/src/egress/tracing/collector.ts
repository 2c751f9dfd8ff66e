import { z } from 'zod';
import { webAddress } from '../../protocol/index.js';
import { isLoopback } from '../loopback.js';
import type { Mode } from '../mode.js';

export interface Collector {
  readonly url: URL;
  readonly key: string | undefined;
  readonly project: string;
  /** True when spans may hold questions, SQL, prompts, errors and users' names. */
  readonly withValues: boolean;
  readonly isElsewhere: boolean;
}

/** Only from Askbook's own variables: OTEL_* is often set for other programs. Text says why not. */
export function findCollector(env: NodeJS.ProcessEnv, mode: Mode): Collector | string {
  const url = webAddress(env.ASKBOOK_TRACES_URL?.trim() ?? '');
  if (!url || url.search)
    return 'ASKBOOK_TRACES_URL is not a plain address such as http://127.0.0.1:6006/v1/traces.';
  const isElsewhere = !isLoopback(url);
  if (isElsewhere && mode === 'local')
    return 'The local mode allows a collector only at a loopback address.';
  if (url.pathname === '/') url.pathname = '/v1/traces';
  return {
    url,
    isElsewhere,
    key: env.ASKBOOK_TRACES_KEY || undefined,
    project: env.ASKBOOK_TRACES_PROJECT || 'askbook',
    withValues: z.stringbool().safeParse(env.ASKBOOK_TRACES_VALUES).data ?? false,
  };
}
