import { PathExt } from '@jupyterlab/coreutils';
import type { Contents } from '@jupyterlab/services';
import { EXAMPLES_FOLDER } from '../../../kernel-lib/src/protocol/index.js';

/** What `semantic/` held when the extension was built. */
declare const ASKBOOK_PROJECTS: readonly { readonly path: string; readonly text: string }[];

const PROJECT = /\.\.\/(semantic\/[\w-]+)/g;

/**
 * Copies the example projects that a template opens into `folder`, since using a project writes to
 * it. Gives the template's text, which then names the copies.
 */
export async function withExamples(text: string, folder: string, contents: Contents.IManager) {
  const used = [...text.matchAll(PROJECT)].map(([, project = '']) => `${project}/`);
  for (const file of ASKBOOK_PROJECTS) {
    if (!used.some((project) => file.path.startsWith(project))) continue;
    const path = PathExt.join(folder, EXAMPLES_FOLDER, file.path);
    if (await exists(path, contents)) continue;
    await makeFolder(PathExt.dirname(path), contents);
    await contents.save(path, { type: 'file', format: 'text', content: file.text });
  }
  return text.replace(PROJECT, `${EXAMPLES_FOLDER}/$1`);
}

export const exists = (path: string, contents: Contents.IManager): Promise<boolean> =>
  contents.get(path, { content: false }).then(Boolean, () => false);

async function makeFolder(path: string, contents: Contents.IManager): Promise<void> {
  if (path === '' || (await exists(path, contents))) return;
  await makeFolder(PathExt.dirname(path), contents);
  await contents.save(path, { type: 'directory' });
}
