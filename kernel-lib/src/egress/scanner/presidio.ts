import { z } from 'zod';
import { webAddress } from '../../protocol/index.js';
import { isLoopback, loopbackFetch } from '../loopback.js';
import { timeLimit } from '../time-limit.js';
import type { PersonalKind, PersonalSpan } from './personal-span.js';

const PATIENCE_MS = 10_000;
const LEAST_SCORE = 0.4;

const KINDS: Readonly<Record<string, PersonalKind>> = {
  PERSON: 'name',
  EMAIL_ADDRESS: 'email',
  PHONE_NUMBER: 'phone',
  CREDIT_CARD: 'card',
  IBAN_CODE: 'iban',
  IP_ADDRESS: 'ip',
};
/** What most questions are about. Presidio also takes `orders.id` for a URL. */
const HARMLESS = new Set(['DATE_TIME', 'LOCATION', 'NRP', 'ORGANIZATION', 'URL']);

const results = z.array(
  z.object({ entity_type: z.string(), start: z.int().min(0), end: z.int().min(0) }),
);

/** Asks a Presidio analyzer. It reads the raw question, so it must be on this machine. */
export async function askPresidio(
  address: string,
  text: string,
  signal?: AbortSignal,
): Promise<PersonalSpan[]> {
  const url = webAddress(`${address.trim().replace(/\/*(analyze)?\/*$/, '')}/analyze`);
  if (!url || !isLoopback(url)) {
    throw new Error('PRESIDIO_URL is not a plain address on this machine');
  }
  const send = loopbackFetch(timeLimit(PATIENCE_MS, signal));
  const body = JSON.stringify({ text, language: 'en', score_threshold: LEAST_SCORE });
  const response = await send(url, { method: 'POST', body });
  if (!response.ok) throw new Error(`it answered with HTTP ${response.status}`);
  const found = results.safeParse(await response.json().catch(() => undefined));
  if (!found.success) throw new Error('its answer is not a list of findings');
  // Python counts code points.
  const offset = (points: number) => Array.from(text).slice(0, points).join('').length;
  return found.data
    .filter(({ entity_type }) => !HARMLESS.has(entity_type))
    .map(({ entity_type, start, end }) => ({
      kind: KINDS[entity_type] ?? 'id',
      start: offset(start),
      end: offset(end),
    }));
}
