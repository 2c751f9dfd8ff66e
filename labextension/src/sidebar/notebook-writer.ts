import { Notification } from '@jupyterlab/apputils';
import { NotebookActions, type NotebookPanel } from '@jupyterlab/notebook';
import type { CommandRegistry } from '@lumino/commands';
import type { Channels } from '../kernel/channels.js';
import { KERNEL_NAME } from '../kernel/kernel-state.js';
import { askSource, dataSource, insertCell, writtenCells } from '../notebook/cells.js';
import type { Conversation, Entry } from './conversation.js';
import { FULL_ANALYSIS } from './full-analysis.js';

/** Carries what was found in the sidebar into a notebook. */
export class NotebookWriter {
  constructor(
    private readonly commands: CommandRegistry,
    private readonly channels: Channels,
  ) {}

  async insertCell(from: Conversation, entry: Entry, source: string, run?: boolean) {
    const panel = from.panel ?? (await this.#newNotebook(entry));
    const { activeCellIndex, widgets } = panel.content;
    await insertCell(panel, source, { at: from.panel ? activeCellIndex + 1 : widgets.length, run });
  }

  /**
   * A follow-up comes with the questions before it. They go at the end, where they cannot come
   * between another question and its follow-up.
   */
  async insertAnswer(from: Conversation, entry: Entry): Promise<void> {
    const panel = from.panel ?? (await this.#newNotebook(entry));
    const { thread = [entry.question ?? ''], pins = [], notices = [] } = entry.replay ?? {};
    const { content, sessionContext } = panel;
    const saved = await this.channels.of(sessionContext).run('pin', { pins });
    if (saved.status !== 'answered') return void Notification.error(saved.text);
    for (const notice of [...notices, ...saved.notices]) Notification.warning(notice);

    const sources = thread.map((each) => (each === FULL_ANALYSIS ? each : askSource(each)));
    const written = writtenCells(panel);
    const end = written.length;
    const isThere = (count: number) =>
      sources.slice(0, count).every((source, at) => written[end - count + at] === source);
    let present = sources.length;
    while (!isThere(present)) present--;
    for (const [at, source] of sources.slice(present).entries())
      await insertCell(panel, source, { at: end + at });
    const cells = content.widgets.slice(end - present, end - present + sources.length);
    await NotebookActions.runCells(content, cells, sessionContext);
  }

  /** A tab that is open already is read again, since the file has been written anew. */
  async openFile(path: string): Promise<void> {
    const opened = (await this.commands.execute('docmanager:open', { path })) as
      Pick<NotebookPanel, 'context'> | undefined;
    if (opened?.context.isReady && !opened.context.model.dirty) await opened.context.revert();
  }

  /** So that the notebook can be run from its top. */
  async insertConnect(panel: NotebookPanel, source: string): Promise<void> {
    const line = dataSource('connect', source);
    const written = writtenCells(panel);
    if (written.findLast((cell) => cell.startsWith('%connect ')) !== line)
      await insertCell(panel, line, { at: written.length });
  }

  /** In the folder of the sidebar's own kernel, so that paths and pins mean the same. */
  async #newNotebook({ source }: Entry): Promise<NotebookPanel> {
    const options = { cwd: '/', kernelName: KERNEL_NAME };
    const panel = (await this.commands.execute('notebook:create-new', options)) as NotebookPanel;
    await Promise.all([panel.context.ready, panel.sessionContext.ready]);
    if (source) await insertCell(panel, dataSource('connect', source), { at: 0, run: true });
    return panel;
  }
}
