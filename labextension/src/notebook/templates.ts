import type { JupyterFrontEndPlugin } from '@jupyterlab/application';
import { ICommandPalette } from '@jupyterlab/apputils';
import { ILauncher } from '@jupyterlab/launcher';
import type { Contents } from '@jupyterlab/services';
import { askbookIcon } from '../icon.js';
import { exists, withExamples } from './copy-examples.js';

interface Template {
  readonly file: string;
  readonly title: string;
  readonly text: string;
}

/** What `notebooks/` held when the extension was built. */
declare const ASKBOOK_TEMPLATES: readonly Template[];

const OPEN = 'askbook:open-template';

export const templates: JupyterFrontEndPlugin<void> = {
  id: 'askbook-labextension:templates',
  description: "Offers Askbook's notebooks in the launcher and the palette.",
  autoStart: true,
  optional: [ILauncher, ICommandPalette],
  activate(
    { commands, serviceManager },
    launcher: ILauncher | null,
    palette: ICommandPalette | null,
  ) {
    const find = (file: unknown) => ASKBOOK_TEMPLATES.find((each) => each.file === file);
    commands.addCommand(OPEN, {
      label: ({ file, isPalette }) => `${isPalette ? 'Open ' : ''}${find(file)?.title ?? ''}`,
      icon: ({ isPalette }) => (isPalette ? undefined : askbookIcon),
      async execute({ file, cwd }): Promise<unknown> {
        const template = find(file);
        if (!template) return undefined;
        const folder = typeof cwd === 'string' ? cwd : '';
        const path = await place(template, folder, serviceManager.contents);
        return commands.execute('docmanager:open', { path });
      },
    });
    ASKBOOK_TEMPLATES.forEach(({ file }, rank) => {
      launcher?.add({ command: OPEN, args: { file }, category: 'Askbook', categoryRank: 1, rank });
      palette?.addItem({ command: OPEN, args: { file, isPalette: true }, category: 'Askbook' });
    });
  },
};

/** The notebook itself if the server has it, or else a copy. It never overwrites a file. */
async function place({ file, text }: Template, folder: string, contents: Contents.IManager) {
  const copy = folder ? `${folder}/${file}` : file;
  for (const path of [`notebooks/${file}`, copy]) {
    if (await exists(path, contents)) return path;
  }
  const content = JSON.parse(await withExamples(text, folder, contents)) as object;
  const { path } = await contents.newUntitled({ path: folder, type: 'notebook' });
  await contents.save(path, { type: 'notebook', format: 'json', content });
  return (await contents.rename(path, copy)).path;
}
