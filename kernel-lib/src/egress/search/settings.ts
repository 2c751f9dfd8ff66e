import { z } from 'zod';
import { AskbookError } from '../../protocol/index.js';
import { domainName } from './trusted-domains.js';

const domain = z
  .string()
  .transform((listed) => domainName(listed) ?? '')
  .refine(Boolean, 'expected a domain such as wireguard.com, with no path or port');

/** The `search` key of a project's settings. */
export const searchSettings = z
  .strictObject({
    url: z
      .url({ protocol: /^https?$/, error: 'expected an address such as http://localhost:8080' })
      .optional(),
    trustedDomains: z.array(domain).default([]),
    publicWords: z.array(z.string()).default([]),
    cacheHours: z.number().min(0).default(24),
    timeoutSeconds: z.number().positive().max(300).default(15),
  })
  .prefault({});

export type SearchSettings = z.output<typeof searchSettings>;

/** From SEARXNG_URL, else from the project. Search is off without one. */
export function searchServer(settings: SearchSettings, env: NodeJS.ProcessEnv): URL | undefined {
  const given = env.SEARXNG_URL?.trim() || settings.url;
  if (given === undefined) return undefined;
  const url = URL.parse(given);
  if (url && /^https?:$/.test(url.protocol)) return url;
  const remedy = 'Set it to one such as http://localhost:8080.';
  throw new AskbookError('usage', 'SEARXNG_URL is not an http or https address.', remedy);
}
