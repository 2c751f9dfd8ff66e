import { type Command, InvalidArgumentError } from 'commander';
import type { OperationEvent } from '../protocol/index.js';
import {
  checkOperation,
  openSession,
  type OperationInputs,
  type OperationName,
  type OperationSummary,
} from '../session/index.js';
import { withCheckAhead } from './check-ahead.js';
import { printAnswer } from './print-answer.js';
import { withSessionOptions, type CommonOptions } from './session-options.js';
import { TextCommand } from './text-command.js';

export function operationCommand(operation: OperationSummary): Command {
  const { name, summary, argument, options } = operation;
  const command = new TextCommand(name).description(summary);
  if (argument.key)
    command.argument(argument.required ? `<${argument.key}...>` : `[${argument.key}...]`);
  withSessionOptions(command);
  for (const { key, flag, type, summary: help } of options) {
    if (command.options.some((option) => option.attributeName() === key)) continue;
    if (type === 'boolean') command.option(flag, help);
    else if (type === 'number') command.option(`${flag} <number>`, help, Number);
    else command.option(`${flag} <text>`, help, once);
  }
  const given = () => command.opts<CommonOptions & Record<string, unknown>>();
  const input = () => {
    const words = command.args;
    return {
      ...Object.fromEntries(options.map(({ key }) => [key, given()[key]])),
      ...(words.length > 0 && {
        [argument.key]: argument.form === 'text' ? words.join(' ') : words,
      }),
    };
  };
  command.action(() => runOnce(name, input(), given()));
  return withCheckAhead(command, () => checkOperation(name, input(), given()));
}

/** Keeping only the last --where would drop a condition. */
function once(value: string, earlier: string | undefined): string {
  if (earlier !== undefined) throw new InvalidArgumentError('The option is given twice');
  return value;
}

async function runOnce(name: OperationName, input: object, options: CommonOptions): Promise<void> {
  const session = openSession({ ...options, once: true });
  const interrupt = new AbortController();
  const stop = () => interrupt.abort();
  process.once('SIGINT', stop).once('SIGTERM', stop);
  try {
    const answer = await session.run(name, input as OperationInputs[OperationName], {
      signal: interrupt.signal,
      onEvent: showStep,
    });
    showStep({ kind: 'step', label: '' });
    await printAnswer(answer, options.json ?? false);
  } finally {
    await session.close();
  }
}

function showStep(event: OperationEvent): void {
  if (event.kind !== 'step' || !process.stderr.isTTY) return;
  process.stderr.cursorTo(0);
  process.stderr.clearLine(0);
  if (event.label)
    process.stderr.write(`${event.label}${event.label === 'Loading' ? ` ${event.detail}` : ''}…`);
}
