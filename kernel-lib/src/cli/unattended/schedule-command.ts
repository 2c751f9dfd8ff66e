import { Command, InvalidArgumentError } from 'commander';
import type { CheckAhead } from '../check-ahead.js';
import { minutes } from './run-command.js';

function count(text: string): number {
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a whole number above 0');
}

/** `parse` throws if the command to be scheduled is wrongly spelt. */
export function scheduleCommand(
  parse: (words: readonly string[]) => CheckAhead | undefined,
): Command {
  const command = new Command('schedule');
  return command
    .summary('run an askbook command at the times of a cron expression')
    .description(
      'Run an askbook command at the times of a cron expression, never two at once. ' +
        'For example: askbook schedule --time-zone Europe/Berlin "0 7 * * 1-5" report --mail',
    )
    .argument('<cron>', 'five fields, or six with seconds first')
    .argument('<command...>', 'a command such as report or run, with its own options')
    .option('--time-zone <zone>', "such as Europe/Berlin; default: this machine's")
    .option('--timeout-minutes <number>', 'stop a run after this long', minutes, 120)
    .option('--runs <number>', 'end after this many runs, with the exit code of the last', count)
    .option('--dry-run', 'list the next times, and run nothing')
    .passThroughOptions()
    .action(async (cron: string, words: string[]) => {
      const scheduled = words[0] === '--' ? words.slice(1) : words;
      const check = parse(scheduled);
      const { runSchedule } = await import('./schedule.js');
      process.exitCode = await runSchedule({ ...command.opts(), cron, command: scheduled, check });
    });
}
