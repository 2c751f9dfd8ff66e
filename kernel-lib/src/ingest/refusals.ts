import { AskbookError } from '../protocol/index.js';
import type { Load } from './scratch.js';

export function unreadable({ file }: Load, why: string, remedy: string, cause?: unknown) {
  const options = cause === undefined ? undefined : { cause };
  return new AskbookError('bad-source', `${file.path} cannot be read: ${why}.`, remedy, options);
}

export function tooLarge({ file }: Load, why: string, remedy = 'Split it, or save it as Parquet.') {
  return new AskbookError('too-large', `${file.path} is too large: ${why}.`, remedy);
}

export const emptyFile = (load: Load) =>
  unreadable(load, 'it is empty', 'Export it again, or remove it.');
