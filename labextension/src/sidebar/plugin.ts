import { ILayoutRestorer, type JupyterFrontEndPlugin } from '@jupyterlab/application';
import { ICommandPalette, IThemeManager } from '@jupyterlab/apputils';
import { ILauncher } from '@jupyterlab/launcher';
import { INotebookTracker } from '@jupyterlab/notebook';
import { ISettingRegistry } from '@jupyterlab/settingregistry';
import { IStateDB } from '@jupyterlab/statedb';
import { IChannels, type Channels } from '../kernel/channels.js';
import { addCommands, ASK } from './commands.js';
import { Conversations } from './conversations.js';
import { DataLink } from './data-link.js';
import { acceptFiles } from './file-drop.js';
import { HistoryStore } from './history-store.js';
import { NotebookWriter } from './notebook-writer.js';
import { Sidebar } from './sidebar.js';

const ID = 'askbook-labextension:sidebar';

export const sidebar: JupyterFrontEndPlugin<void> = {
  id: ID,
  description: "Adds Askbook's chat and catalog to the side bar.",
  autoStart: true,
  requires: [IChannels, INotebookTracker, IStateDB, ISettingRegistry],
  optional: [IThemeManager, ILayoutRestorer, ICommandPalette, ILauncher],
  activate(
    app,
    channels: Channels,
    notebooks: INotebookTracker,
    state: IStateDB,
    registry: ISettingRegistry,
    themes: IThemeManager | null,
    restorer: ILayoutRestorer | null,
    palette: ICommandPalette | null,
    launcher: ILauncher | null,
  ) {
    const history = new HistoryStore(state);
    const writer = new NotebookWriter(app.commands, channels);
    const link = new DataLink(state, writer);
    const panel = new Sidebar({ themes, writer, link });
    let conversations: Conversations | undefined;
    app.shell.add(panel, 'right', { rank: 50, type: 'Askbook' });
    restorer?.add(panel, panel.id);
    addCommands(app, palette, panel, () => conversations?.current);
    const { contents } = app.serviceManager;
    acceptFiles(panel.node, { contents, link, conversation: () => conversations?.current });
    launcher?.add({
      command: ASK,
      args: { isLauncher: true },
      category: 'Askbook',
      categoryRank: 1,
      rank: -1,
    });

    const apply = ({ composite }: ISettingRegistry.ISettings) => {
      history.keeps = composite.keepHistory !== false;
      panel.chat.completes = composite.completions !== false;
      panel.chat.prompts.suggests = composite.suggestions !== false;
      void panel.chat.prompts.refresh();
    };
    const start = async () => {
      await app.restored;
      await Promise.all([history.load(), link.load()]);
      // The defaults serve if the settings cannot be read.
      const settings = await registry.load(ID).catch(() => undefined);
      if (settings) apply(settings);
      settings?.changed.connect(apply);
      const services = app.serviceManager;
      panel.start((conversations = new Conversations({ notebooks, channels, history, services })));
    };
    start().catch(console.error);
  },
};
