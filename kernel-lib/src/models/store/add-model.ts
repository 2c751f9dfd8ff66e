import { mkdir, rename, rm } from 'node:fs/promises';
import { replaceFile, throwIfDiskFull } from '../../disk/index.js';
import { HubRefusal } from '../../egress/index.js';
import { AskbookError } from '../../protocol/index.js';
import { withFolderLock } from './folder-lock.js';
import { storeFolders } from './folders.js';
import { installedModels, modelPaths, sameName, type InstalledModel } from './installed-models.js';
import { inspectModel } from './model-card.js';
import { parseSource, type ModelSource } from './model-source.js';
import { obtainGguf, type Workshop } from './obtain-gguf.js';
import { describeProgress, progressIn, progressPath, type Progress } from './progress.js';

export interface AddOptions {
  readonly env: NodeJS.ProcessEnv;
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
}

interface AddedModel extends InstalledModel {
  /** False when it was there already. */
  readonly added: boolean;
}

async function install(source: ModelSource, signal: AbortSignal, options: AddOptions) {
  const { default: writeFileAtomic } = await import('write-file-atomic');
  const { name } = source;
  const { file, card: cardPath, download: folder } = modelPaths(name, options.env);
  let shown = '';
  const report: Workshop['report'] = (step) => {
    const progress = { ...step, model: name };
    if (describeProgress(progress) === shown) return;
    shown = describeProgress(progress);
    // Kernels read this, to say how far the download has come.
    writeFileAtomic.sync(progressPath(folder), JSON.stringify(progress), { fsync: false });
    options.onProgress?.(progress);
  };
  const clear = (): Promise<void> => rm(folder, { recursive: true, force: true });
  await mkdir(folder, { recursive: true });
  try {
    report({ stage: 'preparing', fraction: 0 });
    const draft = await obtainGguf(source, { folder, env: options.env, signal, report });
    const card = await inspectModel(draft, name);
    signal.throwIfAborted();
    await replaceFile(cardPath, JSON.stringify(card));
    await rename(draft, file);
    await clear();
    const { bytes, parameters, trainedContext } = card;
    return { name, file, bytes, parameters, trainedContext, added: true };
  } catch (error) {
    // What was downloaded is kept for the next try, unless no try can succeed.
    const unusable = error instanceof AskbookError && error.problem.code === 'bad-source';
    if (unusable || (error instanceof HubRefusal && shown.startsWith('Preparing'))) await clear();
    throw error;
  }
}

/** Adds a GGUF file, a safetensors folder or a model on the hub. Two at once do the work once. */
export async function addModel(text: string, options: AddOptions): Promise<AddedModel> {
  const { env, signal, onProgress } = options;
  const source = await parseSource(text.trim());
  const { download } = modelPaths(source.name, env);
  const whileWaiting = async (): Promise<void> => {
    const progress = await progressIn(download);
    if (progress) onProgress?.(progress);
  };
  try {
    return await withFolderLock(download, { signal, whileWaiting }, async (held) => {
      const { models } = await installedModels(env);
      const present = models.find(({ name }) => sameName(name, source.name));
      return present ? { ...present, added: false } : install(source, held, options);
    });
  } catch (error) {
    throwIfDiskFull(error, `the model in ${storeFolders(env).models}`, 'ASKBOOK_MODELS');
    if (!(error instanceof Error) || !('syscall' in error)) throw error;
    const cause = `The model could not be put in ${storeFolders(env).models}: ${error.message}.`;
    const remedy = 'Check its permissions, or set ASKBOOK_MODELS to another folder.';
    throw new AskbookError('setup-failed', cause, remedy, { cause: error });
  }
}
