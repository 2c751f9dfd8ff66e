import { readFile } from 'node:fs/promises';
import type { z } from 'zod';
import { AskbookError } from '../protocol/index.js';
import { projectError } from '../semantic/index.js';

/** A file that `mayBeCutOff` may end in the middle of a character, which is then left out. */
export async function readText(file: string, { mayBeCutOff = false } = {}): Promise<string> {
  const bytes = await readFile(file).catch((cause: unknown) => {
    const reason = `${file} cannot be read (${(cause as NodeJS.ErrnoException).code ?? 'error'}).`;
    throw new AskbookError('usage', reason, 'Check its path, and that you may read it.', { cause });
  });
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes, { stream: mayBeCutOff });
  } catch (cause) {
    throw new AskbookError('usage', `${file} is not UTF-8 text.`, 'Save it as UTF-8.', { cause });
  }
}

export function parseEntry<Value>(
  text: string,
  schema: z.ZodType<Value>,
  location: { readonly file: string; readonly line: number },
): Value {
  const remedy = 'docs/evals.md describes the format.';
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch (error) {
    const cause = `This is not one whole JSON value (${(error as Error).message}).`;
    throw projectError(location, cause, remedy);
  }
  const parsed = schema.safeParse(data);
  if (parsed.success) return parsed.data;
  const causes = parsed.error.issues.map(
    ({ path, message }) => `${path.join('.') || 'The entry'}: ${message}.`,
  );
  throw projectError(location, causes.slice(0, 3).join(' '), remedy);
}

export const linesOf = (text: string) => text.split(/\r\n?|\n/);

export async function* jsonEntries<Value>(file: string, schema: z.ZodType<Value>) {
  for (const [at, text] of linesOf(await readText(file)).entries()) {
    const location = { file, line: at + 1 };
    if (text.trim()) yield { value: parseEntry(text, schema, location), location };
  }
}

export async function readJsonLines<Value>(file: string, schema: z.ZodType<Value>) {
  const values: Value[] = [];
  for await (const { value } of jsonEntries(file, schema)) values.push(value);
  return values;
}

export const jsonLines = (values: readonly unknown[]) =>
  values.map((value) => `${JSON.stringify(value)}\n`).join('');
