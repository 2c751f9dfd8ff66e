import { Command } from 'commander';
import prettyBytes from 'pretty-bytes';
import type { Progress } from '../models/index.js';

const loadModels = () => import('../models/index.js');
const say = (line: string): void => void process.stdout.write(`${line}\n`);

/** On a terminal, one line that is rewritten. Elsewhere, a plain line at each tenth. */
function progressPrinter(describe: (progress: Progress) => string) {
  const { stdout } = process;
  let last = '';
  return {
    show: (progress: Progress): void => {
      const step = `${progress.model} ${progress.stage} ${Math.floor(progress.fraction * 10)}`;
      if (stdout.isTTY) stdout.write(`\r\x1b[K${describe(progress)}`);
      else if (step !== last) say(describe(progress));
      last = step;
    },
    clear: (): void => {
      if (stdout.isTTY && last) stdout.write('\r\x1b[K');
    },
  };
}

async function list({ json }: { json?: boolean }): Promise<void> {
  const models = await (await loadModels()).listModels({ env: process.env });
  if (json) {
    say(JSON.stringify({ models }));
    return;
  }
  if (!models.length) say('No model is installed. `askbook model add` fetches one.');
  const width = Math.max(...models.map(({ name }) => name.length));
  for (const { name, where, bytes, automatic } of models) {
    const size = prettyBytes(bytes).padStart(7);
    say(`${name.padEnd(width)}  ${where}  ${size}${automatic ? '  (default)' : ''}`);
  }
}

async function add(source: string | undefined): Promise<void> {
  const { addModel, describeProgress, fetchDefaultModel } = await loadModels();
  const printer = progressPrinter(describeProgress);
  const options = { env: process.env, onProgress: printer.show };
  const onNotice = (text: string): void => {
    printer.clear();
    say(text);
  };
  const work =
    source === undefined
      ? fetchDefaultModel({ ...options, onNotice })
      : addModel(source, options).then(({ name, added }) => ({ name: `embedded:${name}`, added }));
  const { name, added } = await work.finally(printer.clear);
  const replace = source === undefined ? '' : ' To replace it, remove it first.';
  say(`The model ${name} is ${added ? 'ready.' : `already installed.${replace}`}`);
}

async function remove(name: string): Promise<void> {
  say(`Removed ${await (await loadModels()).removeModel(name, { env: process.env })}.`);
}

export function modelCommand(): Command {
  const command = new Command('model').description('list, add and remove language models');
  command
    .command('list', { isDefault: true })
    .description('list the models that can be used, by the name that --model takes')
    .option('--json', 'print one JSON object')
    .action(list);
  command
    .command('add')
    .description('add an embedded model; with no source, the default for this machine')
    .argument(
      '[source]',
      'a GGUF file, a safetensors folder, or hf:OWNER/REPOSITORY[:QUANTISATION]',
    )
    .action(add);
  command
    .command('remove')
    .description('delete an embedded model')
    .argument('<name>', 'its name in the list')
    .action(remove);
  return command;
}
