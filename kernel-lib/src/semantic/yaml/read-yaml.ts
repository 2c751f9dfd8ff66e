import { isUtf8 } from 'node:buffer';
import { readFile } from 'node:fs/promises';
import type { ZodType } from 'zod';
import { AskbookError } from '../../protocol/index.js';
import { checkSource } from './check-source.js';
import { ofKnownVersion, parseSource, projectError, type YamlSource } from './yaml-source.js';

/**
 * Reads one of a project's files. Every failure is a `bad-project` error with file and line; that
 * of a missing file has the system's error as its `cause`. Use `z.strictObject` to catch typos.
 */
export async function readYaml<T>(file: string, schema: ZodType<T>): Promise<T> {
  return checkSource(await readSource(file), schema);
}

export async function readSource(file: string): Promise<YamlSource> {
  return ofKnownVersion(await readAnySource(file));
}

/** Also for another tool's file, whose `version` is that tool's. */
export async function readAnySource(file: string): Promise<YamlSource> {
  const bytes = await readFile(file).catch((cause: unknown) => {
    const reason = `${file} cannot be read (${(cause as NodeJS.ErrnoException).code ?? 'error'}).`;
    const remedy = 'Check that it exists and that you may read it.';
    throw new AskbookError('bad-project', reason, remedy, { cause });
  });
  const text = new TextDecoder().decode(bytes);
  if (!isUtf8(bytes) || bytes.includes(0)) {
    const line = text.split('\n').findIndex((row) => row.includes('\uFFFD')) + 1 || 1;
    throw projectError({ file, line }, 'The file is not UTF-8 text.', 'Save it as UTF-8.');
  }
  return parseSource(text, file);
}
