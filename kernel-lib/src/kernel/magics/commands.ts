import { closest } from 'fastest-levenshtein';
import type { OperationSummary } from '../../session/index.js';
import { usageError } from '../cell/errors.js';

/** What a magic and its helper offer: one of the session's operations, or the kernel's help. */
export type Command = Omit<OperationSummary, 'name'> & { readonly name: string };
export type Option = Command['options'][number];

export const HELP: Command = {
  name: 'help',
  summary: 'List the magics, or explain one',
  example: 'help sql',
  argument: { key: 'magic', form: 'text', required: false },
  options: [],
  queries: false,
};

export const INTO: Option = {
  key: 'into',
  flag: '--into',
  type: 'string',
  summary: 'The variable that keeps the result, for TypeScript and for later SQL',
};

export function optionsOf(command: Command): readonly Option[] {
  return command.queries ? [INTO, ...command.options] : command.options;
}

export function findCommand(commands: readonly Command[], name: string, signs = '%'): Command {
  const found = commands.find((command) => command.name === name);
  if (found) return found;
  const names = commands.map((command) => command.name);
  throw usageError(
    `There is no magic ${signs}${name}.`,
    `The nearest is ${signs}${closest(name.toLowerCase(), names)}; %help lists them all.`,
  );
}
