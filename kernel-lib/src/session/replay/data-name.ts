import { basename, isAbsolute, resolve } from 'node:path';
import type { Knowledge } from '../../agent/index.js';
import type { Connection } from '../data/connection.js';
import { pathFrom } from '../files/paths.js';
import type { Project } from '../project.js';

/** As for a project outside the notebook's folder, so that a notebook can move to its server. */
export const servedDataName = ({ folder = '' }: Project) => `project ${basename(folder)}`;

/**
 * What pins call the connected data. It is the same on another machine and, for a project, on
 * either engine, so it holds no host, login or absolute path.
 */
export function dataName(
  { project, sources }: Connection,
  { model, catalog }: Knowledge,
  { cwd, folder }: { readonly cwd: string; readonly folder: string },
): string {
  const fromNotebook = (path: string) => pathFrom(folder, resolve(cwd, path));
  const isOutside = (path: string) => /^\.\.(\/|$)/.test(path) || isAbsolute(path);
  if (project.folder !== undefined && model.cubes.some(({ location }) => location)) {
    const path = fromNotebook(project.folder);
    // A clone may give the folder around the notebook any name.
    const isAround = /^(\.\.\/?)*$/.test(path);
    return `project ${isAround ? path || '.' : isOutside(path) ? basename(project.folder) : path}`;
  }
  if (catalog.dialect !== 'duckdb') return `database ${catalog.database}`;
  const names = sources.map((source) => {
    const path = fromNotebook(source);
    const isThisMachines = source.startsWith('~') || (isAbsolute(source) && isOutside(path));
    return isThisMachines || isAbsolute(path) ? basename(source) : path || '.';
  });
  return [...new Set(names)].sort().join(', ') || 'variables';
}
