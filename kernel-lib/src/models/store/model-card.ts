import { open, readFile, stat } from 'node:fs/promises';
import { replaceFile } from '../../disk/index.js';
import { AskbookError } from '../../protocol/index.js';
import type { ModelFacts } from '../merit.js';

/** What a GGUF file's header says. Kept beside it, because reading the header takes a second. */
interface ModelCard extends Omit<ModelFacts, 'name'> {
  readonly version: 1;
  readonly modifiedMs: number;
}

async function startsAsGguf(file: string): Promise<boolean> {
  const handle = await open(file);
  const { buffer } = await handle.read(Buffer.alloc(4), 0, 4, 0).finally(() => handle.close());
  return buffer.toString('latin1') === 'GGUF';
}

/** Reads the header, and throws unless the file is a whole chat model. `label` names it in errors. */
export async function inspectModel(file: string, label: string): Promise<ModelCard> {
  const refusal = (what: string): AskbookError =>
    new AskbookError(
      'bad-source',
      `${label} ${what}.`,
      'Use a whole chat ("Instruct") model in one GGUF file.',
    );
  const { size: bytes, mtimeMs: modifiedMs } = await stat(file);
  if (!(await startsAsGguf(file))) throw refusal('is not a GGUF file');
  const { readGgufFileInfo } = await import('node-llama-cpp');
  const reading = {
    sourceType: 'filesystem',
    spliceSplitFiles: false,
    logWarnings: false,
  } as const;
  const header = await readGgufFileInfo(file, reading).catch(() => undefined);
  const tensors = header?.tensorInfo ?? [];
  if (!header || !tensors.length || tensors.some(({ fileOffset }) => fileOffset >= bytes)) {
    throw refusal('is damaged or cut short');
  }
  const { split, tokenizer } = header.metadata as {
    split?: { count?: number };
    tokenizer?: { chat_template?: string };
  };
  const { context_length, pooling_type } = header.architectureMetadata;
  if ((split?.count ?? 1) > 1) throw refusal('is one part of a split model');
  if (!tokenizer?.chat_template || pooling_type) throw refusal('is not a chat model');
  const parameters = tensors.reduce(
    (sum, { dimensions }) => sum + dimensions.map(Number).reduce((a, b) => a * b, 1),
    0,
  );
  return { version: 1, bytes, modifiedMs, parameters, trainedContext: context_length ?? 4096 };
}

/** The stored card while it is true to the file, and otherwise a new one. */
export async function cardOf(file: string, cardPath: string): Promise<ModelCard> {
  const { size, mtimeMs } = await stat(file);
  const stored = await readFile(cardPath, 'utf8')
    .then((text) => JSON.parse(text) as Partial<ModelCard> | null)
    .catch(() => null);
  if (stored?.version === 1 && stored.bytes === size && stored.modifiedMs === mtimeMs) {
    return stored as ModelCard;
  }
  const card = await inspectModel(file, file);
  // A shared folder may be read-only, which only makes opening slower.
  await replaceFile(cardPath, JSON.stringify(card)).catch(() => undefined);
  return card;
}
