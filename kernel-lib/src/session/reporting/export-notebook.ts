import { resolve } from 'node:path';
import { loadReports } from '../../checks/index.js';
import { AskbookError, createAnswer, type Answer } from '../../protocol/index.js';
import { pathFrom, place } from '../files/paths.js';
import type { Workspace } from '../workspace.js';
import { writePage } from './write-page.js';

interface ExportOptions {
  readonly notebook: string;
  readonly out?: string | undefined;
  readonly code?: boolean | undefined;
}

/** It shows the notebook as it was last saved, and runs nothing. */
export async function exportNotebook(
  workspace: Workspace,
  { notebook, out, code = false }: ExportOptions,
): Promise<Answer> {
  const { cwd, env } = workspace;
  const file = pageFile(cwd, { notebook, out });
  const { notebookPage, Templates } = await loadReports();
  const project = await workspace.currentProject();
  const options = { templates: new Templates(project.folder), showsCode: code, env };
  const { html, notices } = await notebookPage(resolve(cwd, notebook), options);
  await writePage(file, html);
  const figures = { page: pathFrom(cwd, file) };
  return createAnswer({ text: `Wrote ${place(cwd, { file })}.`, notices, figures });
}

export function pageFile(cwd: string, { notebook, out }: ExportOptions): string {
  const file = resolve(cwd, out ?? `${notebook.replace(/\.ipynb$/i, '')}.html`);
  // So that a slip cannot overwrite the notebook, or any other work.
  if (/\.html?$/i.test(file)) return file;
  throw new AskbookError('usage', `${file} is not the name of a page.`, 'End it with .html.');
}
