import { readdir } from 'node:fs/promises';
import { join, sep } from 'node:path';
import { AskbookError } from '../../protocol/index.js';
import type { SemanticModel } from '../model.js';
import { readSource } from '../yaml/read-yaml.js';
import { parseSource, type YamlSource } from '../yaml/yaml-source.js';

/** Reads every YAML file under the project's `model/` folder. With none, the model is empty. */
export async function loadModel(folder: string): Promise<SemanticModel> {
  const root = join(folder, 'model');
  const names = await readdir(root, { recursive: true }).catch((cause: unknown) => {
    const { code = 'error' } = cause as NodeJS.ErrnoException;
    if (code === 'ENOENT') return [];
    const remedy = 'It must be a folder that you may read.';
    throw new AskbookError('bad-project', `${root} cannot be read (${code}).`, remedy, { cause });
  });
  // JupyterLab keeps a copy of each file that it edits in the hidden .ipynb_checkpoints.
  const visible = (name: string) => !name.split(sep).some((part) => part.startsWith('.'));
  const sources: YamlSource[] = [];
  for (const name of names.filter((file) => /\.ya?ml$/i.test(file) && visible(file)).sort()) {
    sources.push(await readSource(join(root, name)));
  }
  return sources.length > 0 ? build(sources) : { cubes: [] };
}

/** Loads a whole model from one text, with the checks that `loadModel` makes. */
export async function parseCubes(text: string, file = 'model.yaml'): Promise<SemanticModel> {
  return build([await parseSource(text, file)]);
}

async function build(sources: readonly YamlSource[]): Promise<SemanticModel> {
  const { buildModel } = await import('./build-model.js');
  return buildModel(sources);
}
