import { createHash } from 'node:crypto';

/** The first hex digits of the text's SHA-256, or all of them. */
export function checksum(text: string, digits?: number): string {
  return createHash('sha256').update(text).digest('hex').slice(0, digits);
}
