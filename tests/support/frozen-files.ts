import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

/** A file as the first release stored it. These are never edited: a new version gets new ones. */
export const frozenPath = (name: string) =>
  fileURLToPath(new URL(`../integration/formats/version-1/${name}`, import.meta.url));

export const frozen = (name: string) => readFileSync(frozenPath(name), 'utf8');
