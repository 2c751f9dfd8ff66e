import { writeFileSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';

/** Writes all of the text or none of it, and makes its folder. Throws the system's error. */
export async function replaceFile(
  file: string,
  text: string,
  options: { readonly mode?: number | undefined; readonly fsync?: boolean } = {},
): Promise<void> {
  const { default: writeAtomically } = await import('write-file-atomic');
  await mkdir(dirname(file), { recursive: true });
  // Given the text, the library would take the part that fits on a full disk for the whole.
  const tmpfileCreated = (draft: string) => writeFileSync(draft, text);
  await writeAtomically(file, '', { ...options, tmpfileCreated });
}
