import type { Cell } from '@jupyterlab/cells';
import { NotebookActions, type NotebookPanel } from '@jupyterlab/notebook';

/** Adds a code cell at this place, and brings it into view. */
export async function insertCell(
  { content, sessionContext }: NotebookPanel,
  source: string,
  { at, run = false }: { at: number; run?: boolean | undefined },
): Promise<void> {
  const notebook = content.model?.sharedModel;
  if (!notebook) return;
  notebook.insertCell(at, { cell_type: 'code', source, metadata: { trusted: true } });
  content.deselectAll();
  content.activeCellIndex = at;
  const cell: Cell | undefined = content.widgets[at];
  if (!cell) return;
  content.scrollToCell(cell).catch(() => undefined);
  if (run) await NotebookActions.runCells(content, [cell], sessionContext);
}

/** The text of each cell, up to the last that has any. */
export function writtenCells({ content }: NotebookPanel): string[] {
  const sources = content.widgets.map(({ model }) => model.sharedModel.getSource().trim());
  return sources.slice(0, sources.findLastIndex(Boolean) + 1);
}

/** A question that could be taken for an option, or that has several lines, needs the whole cell. */
export function askSource(question: string): string {
  return /^--|\n|\\$/.test(question) ? `%%ask\n${question}` : `%ask ${question}`;
}

/** A cell that gives the magic one file or URL, quoted as a magic splits its words. */
export function dataSource(magic: 'connect' | 'load', source: string): string {
  const quote = source.includes('"') ? "'" : '"';
  return `%${magic} ${/\s|^["'-]/.test(source) ? quote + source + quote : source}`;
}
