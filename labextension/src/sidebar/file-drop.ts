import { Notification } from '@jupyterlab/apputils';
import { PathExt } from '@jupyterlab/coreutils';
import type { Contents } from '@jupyterlab/services';
import { dataSource, insertCell, writtenCells } from '../notebook/cells.js';
import type { Conversation } from './conversation.js';
import type { DataLink } from './data-link.js';
import { upload } from './upload.js';

interface DropParts {
  readonly contents: Contents.IManager;
  readonly link: DataLink;
  conversation(): Conversation | undefined;
}

/** Saves each file that is dropped on the node in the kernel's folder, and loads it from there. */
export function acceptFiles(node: HTMLElement, parts: DropParts): void {
  const hasFiles = ({ dataTransfer }: DragEvent) => dataTransfer?.types.includes('Files') ?? false;
  const highlight = (on: boolean) => node.classList.toggle('abx-dropping', on);
  node.addEventListener('dragover', (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    highlight(true);
  });
  node.addEventListener('dragleave', () => highlight(false));
  node.addEventListener('drop', (event) => {
    highlight(false);
    if (!hasFiles(event)) return;
    event.preventDefault();
    const [conversation, files] = [parts.conversation(), [...(event.dataTransfer?.files ?? [])]];
    if (conversation) void loadAll(conversation, files, parts);
  });
}

async function loadAll(conversation: Conversation, files: readonly File[], parts: DropParts) {
  const stop = new AbortController();
  const actions = [{ label: 'Stop', callback: () => stop.abort() }];
  const id = Notification.emit('Loading', 'in-progress', { autoClose: false, actions });
  const progress = (message: string) => void Notification.update({ id, message });
  for (const file of files) {
    const said = await loadOne(conversation, file, parts, stop.signal, progress).catch(
      (error: unknown) =>
        `${file.name} was not loaded. ${stop.signal.aborted ? 'Stopped.' : (error as Error).message}`,
    );
    conversation.note(said);
  }
  Notification.dismiss(id);
}

async function loadOne(
  conversation: Conversation,
  file: File,
  { contents, link }: DropParts,
  signal: AbortSignal,
  progress: (message: string) => void,
): Promise<string> {
  const { channel, panel } = conversation;
  const folder = PathExt.dirname(panel?.context.path ?? '');
  const name = await upload(contents, folder, file, signal, progress);
  await link.resume(conversation);
  const { status, text, notices } = await channel.run(
    'load',
    { files: [`./${name}`] },
    { signal, onEvent: (event) => event.kind === 'step' && progress(event.detail ?? event.label) },
  );
  // So that the notebook can be run from its top, and an option can be added.
  if (panel && status !== 'cancelled')
    await insertCell(panel, dataSource('load', name), { at: writtenCells(panel).length });
  return [`Saved as ${PathExt.join(folder, name)}.`, text, ...notices].join('\n');
}
