import { isAbsolute, relative } from 'node:path';

/** `model/orders.yaml:12`, in the form that editors and terminals can open. */
export function place(cwd: string, at?: { readonly file: string; readonly line?: number }): string {
  if (!at) return '';
  const near = relative(cwd, at.file);
  const file = near.startsWith('..') || isAbsolute(near) ? at.file : near;
  return at.line === undefined ? file : `${file}:${at.line}`;
}
