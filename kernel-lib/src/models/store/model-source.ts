import { stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { basename, resolve } from 'node:path';
import type { HubFile } from '../../egress/index.js';
import { AskbookError } from '../../protocol/index.js';

export type ModelSource = { readonly name: string } & (
  | { readonly kind: 'file' | 'folder'; readonly path: string }
  | { readonly kind: 'hub'; readonly repository: string; readonly variant?: string }
);

const HUB_NAME =
  /^(?:hf:|(?:https:\/\/)?(?:huggingface|hf)\.co\/)?(\w[\w.-]*\/\w[\w.-]*)(?:(?::|\/(?:(?:blob|resolve)\/main\/)?)(\w[\w.-]*))?\/?$/;
const PREFERRED_QUANTISATIONS = ['Q4_K_M', 'Q5_K_M', 'Q8_0', 'Q4_0'];

const nameFrom = (text: string): string =>
  text
    .replace(/[.-]gguf$/i, '')
    .replace(/[^\p{L}\p{N}._-]+/gu, '-')
    .replace(/^[.-]+|[.-]+$/g, '') || 'model';

/** A path that exists is a file or folder. Anything else has to be a name on the hub. */
export async function parseSource(source: string): Promise<ModelSource> {
  const path = resolve(source.replace(/^~(?=[/\\])/, homedir()));
  const found = source ? await stat(path).catch(() => undefined) : undefined;
  if (found) {
    return { kind: found.isDirectory() ? 'folder' : 'file', path, name: nameFrom(basename(path)) };
  }
  const [, repository, variant] = HUB_NAME.exec(source) ?? [];
  // A mistyped path must not be sent to the hub.
  if (repository === undefined || (/\.gguf$/i.test(source) && !/^(hf|https)[:.]/.test(source))) {
    throw new AskbookError(
      'bad-source',
      `"${source}" is not a file, a folder or a name on the model hub.`,
      'Give a GGUF file, a safetensors folder, or a name such as hf:Qwen/Qwen3-4B-GGUF:Q4_K_M.',
    );
  }
  const model = nameFrom(basename(repository));
  const name = variant?.endsWith('.gguf') ? variant : [model, variant].filter(Boolean).join('-');
  return { kind: 'hub', repository, variant, name: nameFrom(name) };
}

/** The GGUF file that is meant, or nothing if the repository has none and none was asked for. */
export function chooseGguf(files: readonly HubFile[], variant?: string): HubFile | undefined {
  const all = files.filter(({ name }) => name.endsWith('.gguf'));
  if (!all.length && !variant) return undefined;
  const whole = all.filter(({ name }) => !/-\d+-of-\d+\.gguf$|mmproj/.test(name));
  const matching = (wanted: string): HubFile[] =>
    whole.filter(({ name }) => {
      const ending = wanted.toLowerCase().replace(/(\.gguf)?$/, '.gguf');
      return ['-', '.', '_'].some((mark) => `-${name.toLowerCase()}`.endsWith(mark + ending));
    });
  const [chosen] = variant
    ? matching(variant)
    : [...PREFERRED_QUANTISATIONS.flatMap(matching), ...(whole.length === 1 ? whole : [])];
  if (chosen) return chosen;
  throw new AskbookError(
    'bad-source',
    `The repository has no single GGUF file for ${variant ?? 'a usual quantisation'}.`,
    whole.length
      ? `Name one after a colon: ${whole.map(({ name }) => name).join(', ')}.`
      : 'Choose a repository that has the model in one GGUF file, or in safetensors.',
  );
}
