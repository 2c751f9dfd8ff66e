import { readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { packageFile } from '../../disk/index.js';
import { AskbookError } from '../../protocol/index.js';
import { converterPython, runPython, type PythonOptions } from './python.js';

const ARCHITECTURES = ['llama', 'mistral'];

export const isWeights = (name: string): boolean => /^model.*\.safetensors$/.test(name);

export const isModelSetting = (name: string): boolean =>
  /^(config|tokenizer|tokenizer_config)\.json$|^chat_template\.(jinja|json)$/.test(name);

const cannotConvert = (name: string, reason: string): AskbookError =>
  new AskbookError(
    'bad-source',
    `${name} cannot be converted. ${reason}`,
    'Add a GGUF build of it, or a Llama-family chat model in safetensors.',
  );

/** Throws for what can be known without the weights, so that gigabytes are not fetched in vain. */
export async function checkConvertible(name: string, folder: string, files: readonly string[]) {
  if (!files.some(isWeights)) throw cannotConvert(name, 'It has no model.safetensors.');
  const missing = ['config.json', 'tokenizer.json'].find((file) => !files.includes(file));
  if (missing) throw cannotConvert(name, `It has no ${missing}.`);
  const type = await readFile(join(folder, 'config.json'))
    .then((bytes) => JSON.parse(new TextDecoder().decode(bytes)) as { model_type?: string })
    .then(({ model_type }) => model_type ?? 'not given')
    .catch(() => {
      throw cannotConvert(name, 'Its config.json is not JSON.');
    });
  if (!ARCHITECTURES.includes(type)) throw cannotConvert(name, `Its architecture is ${type}.`);
}

export async function convertToGguf(
  { name, folder, target }: { name: string; folder: string; target: string },
  options: PythonOptions,
  onFraction: (fraction: number) => void,
): Promise<void> {
  const python = await converterPython(options);
  const script = packageFile('python', 'convert_safetensors.py');
  const complaint = await runPython(python, [script, folder, target, name], {
    // It spools gigabytes, and the system's temporary folder may be in memory.
    env: { ...options.env, TMPDIR: dirname(target) },
    signal: options.signal,
    onFraction,
  });
  if (complaint) throw cannotConvert(name, complaint);
}
