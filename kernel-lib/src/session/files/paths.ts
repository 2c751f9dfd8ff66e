import { homedir } from 'node:os';
import { isAbsolute, relative, resolve, sep } from 'node:path';

/** `model/orders.yaml:12`, in the form that editors and terminals can open. */
export function place(cwd: string, at?: { readonly file: string; readonly line?: number }): string {
  if (!at) return '';
  const near = relative(cwd, at.file);
  const file = near.startsWith('..') || isAbsolute(near) ? at.file : near;
  return at.line === undefined ? file : `${file}:${at.line}`;
}

/** With forward slashes on every system, as JupyterLab and a project's files have them. */
export function pathFrom(folder: string, path: string): string {
  return relative(folder, path).replaceAll(sep, '/');
}

/** A path as a person typed it, which may start with `~`. */
export function resolveTyped(path: string, { cwd, env }: { cwd: string; env: NodeJS.ProcessEnv }) {
  return resolve(
    cwd,
    path.replace(/^~(?=$|[\\/])/, () => env.HOME ?? homedir()),
  );
}
