import { readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import prettyBytes from 'pretty-bytes';
import { storeFolders } from './folders.js';
import { namesIn } from './installed-models.js';

export interface Progress {
  readonly model: string;
  readonly stage: 'preparing' | 'downloading' | 'converting' | 'copying';
  /** From 0 to 1, within the stage. */
  readonly fraction: number;
  readonly totalBytes?: number;
}

/** A worker touches its lock every few seconds. One older than this was left by a dead process. */
export const STALE_LOCK_MS = 15_000;

export const lockPath = (folder: string): string => `${folder}.lock`;
export const progressPath = (folder: string): string => join(folder, 'progress.v1.json');

/** Such as "Downloading SmolLM2-1.7B-Instruct: 41% of 3.42 GB". */
export function describeProgress({ model, stage, fraction, totalBytes }: Progress): string {
  if (stage === 'preparing') return `Preparing to add ${model}`;
  const verb = stage.charAt(0).toUpperCase() + stage.slice(1);
  const size = totalBytes ? ` of ${prettyBytes(totalBytes)}` : '';
  return `${verb} ${model}: ${Math.floor(fraction * 100)}%${size}`;
}

/** How far the work in a download folder has come, if a live process is at it. */
export async function progressIn(folder: string): Promise<Progress | undefined> {
  try {
    if (Date.now() - (await stat(lockPath(folder))).mtimeMs > STALE_LOCK_MS) return undefined;
    return JSON.parse(await readFile(progressPath(folder), 'utf8')) as Progress;
  } catch {
    return undefined;
  }
}

export async function runningDownload(env: NodeJS.ProcessEnv): Promise<Progress | undefined> {
  const { downloads } = storeFolders(env);
  const names = await namesIn(downloads);
  return (await Promise.all(names.map((name) => progressIn(join(downloads, name))))).find(Boolean);
}
