import { readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { AskbookError, type Problem } from '../../protocol/index.js';
import { byMerit, type ModelFacts } from '../merit.js';
import { storeFolders } from './folders.js';
import { cardOf } from './model-card.js';

export interface InstalledModel extends ModelFacts {
  readonly file: string;
}

interface Installed {
  /** Best first. */
  readonly models: readonly InstalledModel[];
  /** One for each GGUF file in the folder that cannot be used. */
  readonly problems: readonly Problem[];
}

export function modelPaths(name: string, env: NodeJS.ProcessEnv) {
  const { models, cards, downloads } = storeFolders(env);
  return {
    file: join(models, `${name}.gguf`),
    card: join(cards, `${name}.json`),
    download: join(downloads, name),
  };
}

export const sameName = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase();

export const namesIn = (folder: string): Promise<string[]> => readdir(folder).catch(() => []);

async function storedNames(env: NodeJS.ProcessEnv): Promise<string[]> {
  const files = await namesIn(storeFolders(env).models);
  return files.flatMap((file) => /^([^.].*)\.gguf$/.exec(file)?.[1] ?? []);
}

export async function installedModels(env: NodeJS.ProcessEnv): Promise<Installed> {
  const models: InstalledModel[] = [];
  const problems: Problem[] = [];
  for (const name of await storedNames(env)) {
    const { file, card } = modelPaths(name, env);
    try {
      const { bytes, parameters, trainedContext } = await cardOf(file, card);
      models.push({ name, file, bytes, parameters, trainedContext });
    } catch (error) {
      const cause = error instanceof AskbookError ? error.problem.cause : `${file} cannot be read.`;
      const remedy = `Remove it with \`askbook model remove ${name}\`, and add it again.`;
      problems.push({ code: 'bad-source', cause, remedy });
    }
  }
  return { models: byMerit(models), problems };
}

/** Deletes an embedded model or its unfinished download, and returns its name. */
export async function removeModel(wanted: string, { env }: { env: NodeJS.ProcessEnv }) {
  if (wanted.startsWith('ollama:')) {
    const remedy = `Run \`ollama rm ${wanted.slice('ollama:'.length)}\`.`;
    throw new AskbookError('usage', 'Ollama keeps its own models.', remedy);
  }
  const { downloads, states } = storeFolders(env);
  const names = [...(await storedNames(env)), ...(await namesIn(downloads))];
  const name = names.find((stored) => sameName(stored, wanted.replace(/^embedded:/, '')));
  if (name === undefined) {
    const cause = `No embedded model is named ${wanted}.`;
    throw new AskbookError('usage', cause, '`askbook model` lists them.');
  }
  // Saved states are not named by model, and the other models' are only a cache.
  for (const path of [...Object.values(modelPaths(name, env)), states]) {
    await rm(path, { recursive: true, force: true });
  }
  return name;
}
