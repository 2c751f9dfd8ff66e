import { Command, Option } from 'commander';
import { printAnswer } from '../print-answer.js';
import type { Scope } from './find-jupyter.js';

export function installCommand(): Command {
  return withScope(new Command('install'))
    .description('Add the kernel and extension to a JupyterLab that you already have')
    .action(async (options: Scope & { json?: boolean }) => {
      const { install } = await import('./install.js');
      await printAnswer(await install(options), options.json ?? false);
    });
}

export function uninstallCommand(): Command {
  return withScope(new Command('uninstall'))
    .description('Remove what `askbook install` added, given the same options')
    .action(async (options: Scope & { json?: boolean }) => {
      const { uninstall } = await import('./install.js');
      await printAnswer(await uninstall(options), options.json ?? false);
    });
}

const withScope = (command: Command) =>
  command
    .addOption(
      new Option('--user', 'for you, in every JupyterLab; the default').conflicts([
        'sysPrefix',
        'prefix',
      ]),
    )
    .addOption(
      new Option('--sys-prefix', 'for the Python environment of the JupyterLab on PATH').conflicts(
        'prefix',
      ),
    )
    .option('--prefix <folder>', 'for the environment in this folder')
    .option('--json', 'print one JSON object');
