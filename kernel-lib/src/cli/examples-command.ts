import { resolve } from 'node:path';
import { Command } from 'commander';
import { createAnswer, EXAMPLES_FOLDER } from '../protocol/index.js';
import { printAnswer } from './print-answer.js';

export function examplesCommand(): Command {
  return new Command('examples')
    .description('Copy the example projects and notebooks into a folder of your own')
    .argument('[folder]', 'nothing in it is overwritten', EXAMPLES_FOLDER)
    .option('--json', 'print one JSON object')
    .action(async (folder: string, { json = false }: { json?: boolean }) => {
      const { exampleFiles, layout } = await import('../../setup/index.js');
      const { writeNewFiles } = await import('../disk/index.js');
      await writeNewFiles(resolve(folder), exampleFiles(layout().root));
      const text = `Copied the examples to ${resolve(folder)}. In that folder, run: askbook lab notebooks/tour.ipynb`;
      await printAnswer(createAnswer({ text }), json);
    });
}
