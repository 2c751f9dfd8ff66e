import { constants, copyFile, readdir, stat, statfs } from 'node:fs/promises';
import { join } from 'node:path';
import prettyBytes from 'pretty-bytes';
import { downloadHubFile, listHubFiles, type HubFile } from '../../egress/index.js';
import { AskbookError } from '../../protocol/index.js';
import { checkConvertible, convertToGguf, isModelSetting, isWeights } from './convert.js';
import { inspectModel } from './model-card.js';
import { chooseGguf, type ModelSource } from './model-source.js';
import type { Progress } from './progress.js';
import { converterPython } from './python.js';

/** The work of adding one model, in a folder that this process has to itself. */
export interface Workshop {
  readonly folder: string;
  readonly env: NodeJS.ProcessEnv;
  readonly signal: AbortSignal;
  readonly report: (progress: Omit<Progress, 'model'>) => void;
}

/** The download, the converted tensors and the finished file are all on disk at one moment. */
const CONVERSION_SPACE = 2.1;

const sum = (numbers: readonly number[]): number => numbers.reduce((a, b) => a + b, 0);
const bytesOf = (files: readonly HubFile[]): number => sum(files.map(({ bytes }) => bytes));

async function requireSpace({ folder }: Workshop, bytes: number): Promise<void> {
  const kept = await Promise.all(
    (await readdir(folder)).map((name) => stat(join(folder, name)).catch(() => ({ size: 0 }))),
  );
  const needed = bytes - sum(kept.map(({ size }) => size));
  const { bavail, bsize } = await statfs(folder);
  if (bavail * bsize >= needed) return;
  throw new AskbookError(
    'download-failed',
    `The model needs ${prettyBytes(needed)} of disk, and ${prettyBytes(bavail * bsize)} is free.`,
    'Free some space, or set ASKBOOK_MODELS to a folder on another disk.',
  );
}

async function download(files: readonly HubFile[], shop: Workshop): Promise<void> {
  const totalBytes = bytesOf(files);
  for (const [index, file] of files.entries()) {
    const before = bytesOf(files.slice(0, index));
    const onBytes = (bytes: number): void =>
      shop.report({ stage: 'downloading', fraction: (before + bytes) / totalBytes, totalBytes });
    await downloadHubFile(file, shop.folder, { ...shop, onBytes });
  }
}

async function convert(name: string, folder: string, shop: Workshop): Promise<string> {
  const target = join(shop.folder, 'converted.gguf');
  const report = (fraction: number): void => shop.report({ stage: 'converting', fraction });
  await convertToGguf({ name, folder, target }, shop, report);
  return target;
}

async function fromHub(source: ModelSource & { kind: 'hub' }, shop: Workshop): Promise<string> {
  const files = await listHubFiles(source.repository, shop);
  const gguf = chooseGguf(files, source.variant);
  if (gguf) {
    await requireSpace(shop, gguf.bytes);
    await download([gguf], shop);
    return join(shop.folder, gguf.name);
  }
  const names = files.map(({ name }) => name);
  const settings = files.filter(({ name }) => isModelSetting(name));
  const weights = files.filter(({ name }) => isWeights(name));
  await download(settings, { ...shop, report: () => undefined });
  await checkConvertible(source.name, shop.folder, names);
  await requireSpace(shop, bytesOf(weights) * CONVERSION_SPACE);
  await converterPython(shop);
  await download(weights, shop);
  return convert(source.name, shop.folder, shop);
}

/** Puts the model in the workshop's folder as one GGUF file, and returns that file. */
export async function obtainGguf(source: ModelSource, shop: Workshop): Promise<string> {
  if (source.kind === 'hub') return fromHub(source, shop);
  if (source.kind === 'folder') {
    await checkConvertible(source.name, source.path, await readdir(source.path));
    return convert(source.name, source.path, shop);
  }
  const { bytes: totalBytes } = await inspectModel(source.path, source.path);
  const target = join(shop.folder, 'copied.gguf');
  await requireSpace(shop, totalBytes);
  shop.report({ stage: 'copying', fraction: 0, totalBytes });
  await copyFile(source.path, target, constants.COPYFILE_FICLONE);
  shop.report({ stage: 'copying', fraction: 1, totalBytes });
  return target;
}
