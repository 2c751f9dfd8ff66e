import { createAnswer, type Answer } from '../../protocol/index.js';
import { findCommand, optionsOf, type Command, type Option } from './commands.js';

const OVERVIEW =
  'Write %% in place of % to give a magic the whole cell, and NAME = %sql … to keep its result. ' +
  'Each is also a TypeScript function, such as await ask("…") and await sql`…`; ' +
  'plot(result) draws a chart. %help NAME shows the options.';

export function help(commands: readonly Command[], topic = ''): Answer {
  if (!topic) {
    const rows = commands.map((each) => [`%${each.name}`, each.summary, exampleOf(each)]);
    return listing(OVERVIEW, ['magic', 'what it does', 'example'], rows);
  }
  const command = findCommand(commands, topic.replace(/^%+/, ''));
  const rows = optionsOf(command).map((option) => [usageOf(option), option.summary]);
  const text = `${command.summary}. For example: ${exampleOf(command)}`;
  return listing(text, rows[0] ? ['option', 'what it does'] : [], rows);
}

/** The same facts as plain text, for a tooltip or the pager. */
export function helpText(command: Command): string {
  const options = optionsOf(command).map((option) => `${usageOf(option)}\n    ${option.summary}`);
  return [exampleOf(command), '', command.summary, ...options].join('\n');
}

export function exampleOf({ example }: Command): string {
  return `%${example}`;
}

function usageOf(option: Option): string {
  return option.flag + { string: ' NAME', number: ' N', boolean: '' }[option.type];
}

function listing(text: string, names: readonly string[], rows: readonly string[][]): Answer {
  const columns = names.map((name) => ({ name, type: 'text' as const, nativeType: 'text' }));
  return createAnswer({ text, columns, rows });
}
