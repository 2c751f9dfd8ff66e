import type { Command } from 'commander';

/** Throws what would stop a command that has been parsed, and does not run it. */
export type CheckAhead = () => Promise<unknown>;

const checks = new WeakMap<Command, CheckAhead>();

export function withCheckAhead(command: Command, check: CheckAhead): Command {
  checks.set(command, check);
  return command;
}

/** Throws if the words are wrongly spelt, and gives their command's own check. It disarms `program`. */
export function parseAhead(program: Command, words: readonly string[]): CheckAhead | undefined {
  let check: CheckAhead | undefined;
  for (const command of program.commands.flatMap((each) => [each, ...each.commands]))
    command.action(() => void (check = checks.get(command)));
  program.parse(words, { from: 'user' });
  return check;
}
