import type { Approver } from '../cell/approver.js';
import type { Cell } from '../cell/cell.js';
import { CellError, interrupted, NoAnswerError, usageError } from '../cell/errors.js';
import { LiveOutput } from '../cell/live-output.js';
import type { Operations } from '../results/operations.js';
import { checkVariableName, type Variables } from '../results/variables.js';
import { findCommand, INTO, type Command } from './commands.js';
import { readArguments, toInput } from './read-arguments.js';
import type { MagicPart } from './split-cell.js';

interface MagicScope {
  readonly operations: Operations;
  readonly variables: Variables;
  readonly approver: Approver;
  readonly env: NodeJS.ProcessEnv;
}

const SQL_CLAUSE =
  /^\s*(from|where|and|or|having|qualify|limit|union|((left|right|full|inner|cross) +)?join|(group|order) +by)(\s*$|\s+[^\s=.+*/?-])/i;

/** The variables that a magic is to bind. */
export function variablesOf(magic: MagicPart, commands: readonly Command[]): string[] {
  const command = commands.find(({ name }) => name === magic.name);
  const into = command && readArguments(command, magic).options.get(INTO);
  return [magic.variable, into].filter((name) => name !== undefined);
}

/** Throws what can be seen to be wrong before anything in the cell runs. */
export function checkMagic(magic: MagicPart, code: string, commands: readonly Command[]): void {
  const { name, queries } = findCommand(commands, magic.name, magic.wholeCell ? '%%' : '%');
  variablesOf(magic, commands).forEach(checkVariableName);
  if (magic.nested) {
    throw usageError(
      `%${name} cannot run inside a block.`,
      `Use its function there: await ${name === 'sql' ? 'sql`…`' : `${name}(…)`}.`,
    );
  }
  // Its first line alone may be a valid query, with another answer.
  if (queries && SQL_CLAUSE.test(code.slice(magic.end))) {
    throw usageError(
      `%${name} takes one line, but the next line seems to go on with it.`,
      `Start with %%${name} to use the whole cell.`,
    );
  }
}

export async function runMagic(
  magic: MagicPart,
  { operations, variables, approver, env }: MagicScope,
  cell: Cell,
  last: boolean,
): Promise<void> {
  const command = findCommand(operations.commands, magic.name);
  const input = toInput(command, readArguments(command, magic), env);
  const names = variablesOf(magic, operations.commands);
  const chart = command.queries;
  const live = new LiveOutput(cell);
  try {
    const onEvent = live.follow(`Running %${command.name}`, chart);
    const answer = await operations.run(command, input, {
      signal: cell.signal,
      onEvent,
      approve: approver.of(cell, live),
      askSecret: approver.secretsOf(cell),
    });
    if (answer.status === 'cancelled') throw interrupted();
    if (answer.status === 'failed' || answer.status === 'refused') throw new NoAnswerError(answer);
    live.finish(answer, { chart, last });
    if (names.length === 0) return;
    if (answer.status !== 'answered') {
      throw new CellError(
        'NotAnswered',
        `There is no result, so ${names.join(' and ')} is not set.`,
      );
    }
    const result = operations.toResult({ answer, command });
    for (const name of names) variables.values[name] = result;
    await variables.settle(cell);
  } finally {
    live.remove();
  }
}
