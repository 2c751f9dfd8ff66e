import { showErrorMessage } from '@jupyterlab/apputils';
import { MenuSvg } from '@jupyterlab/ui-components';
import { CommandRegistry } from '@lumino/commands';
import { recordsOf } from '../records.js';
import { modelLabel, type ModelIdentity } from '../protocol.js';
import type { OperationRunner } from '../tokens.js';

/** Lists the models that the kernel can really reach now, and switches to the one picked. */
export async function showModels(runner: OperationRunner, anchor: HTMLElement): Promise<void> {
  const answer = await runner.run('model', {});
  if (answer.status !== 'answered') return showErrorMessage('Askbook', answer.text);
  const commands = new CommandRegistry();
  const menu = new MenuSvg({ commands });
  const add = (name: string, label: string, isCurrent: boolean) => {
    if (commands.hasCommand(name)) return;
    commands.addCommand(name, {
      label,
      isToggled: () => isCurrent,
      async execute() {
        const chosen = await runner.run('model', { name });
        if (chosen.status !== 'answered') await showErrorMessage('Askbook', chosen.text);
      },
    });
    menu.addItem({ command: name });
  };
  for (const { model = '', where } of recordsOf(answer)) {
    const isCurrent = isSameModel(model, answer.model);
    add(model, modelLabel({ where: where === 'local' ? where : 'cloud', name: model }), isCurrent);
  }
  add('none', modelLabel(null), answer.model === null);
  if (answer.rows.length === 0) {
    const label = 'To add one, run: askbook model add';
    commands.addCommand('hint', { label, isEnabled: () => false, execute: () => undefined });
    menu.addItem({ type: 'separator' });
    menu.addItem({ command: 'hint' });
  }
  menu.addClass('jp-ThemedContainer');
  menu.contentNode.setAttribute('aria-label', 'Models');
  menu.aboutToClose.connect(() => {
    anchor.focus();
    setTimeout(() => menu.dispose());
  });
  const { left, bottom } = anchor.getBoundingClientRect();
  menu.open(left, bottom + 2);
  menu.activateNextItem();
}

/** The list names a model with its backend, and an answer may not. */
function isSameModel(listed: string, current: ModelIdentity | null): boolean {
  const name = current?.name.replace(/:latest$/, '');
  return listed === name || listed.replace(/^\w+:/, '') === name;
}
