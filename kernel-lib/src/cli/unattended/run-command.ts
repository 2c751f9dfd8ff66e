import { Command, InvalidArgumentError, type ParseOptionsResult } from 'commander';
import { withCheckAhead } from '../check-ahead.js';
import { printAnswer } from '../print-answer.js';
import type { NotebookJob } from './prepare-job.js';

/** Takes `-p NAME VALUE` as papermill does: always two words, of which the second may be "-5". */
class RunCommand extends Command {
  readonly parameters: [string, string][] = [];

  override parseOptions(args: string[]): ParseOptionsResult {
    const rest = [...args];
    for (let at = 0; at < rest.length;) {
      if (['-p', '--parameter'].includes(rest[at] ?? '')) {
        const [, name, value] = rest.splice(at, 3);
        if (name === undefined || value === undefined)
          this.error('error: -p takes a name and a value');
        if (this.parameters.some(([given]) => given === name))
          this.error(`error: the parameter ${name} is given twice`);
        this.parameters.push([name, value]);
      } else at++;
    }
    return super.parseOptions(rest);
  }

  job(): NotebookJob {
    const [input = '', output] = this.args;
    const { html, timeoutMinutes } = this.opts<{ html?: string; timeoutMinutes?: number }>();
    return { input, output, html, parameters: this.parameters, timeoutMinutes };
  }
}

export function minutes(text: string): number {
  // Past this, a timer overflows and fires at once.
  if (Number(text) > 0 && Number(text) <= 30_000) return Number(text);
  throw new InvalidArgumentError('Give a number of minutes above 0 and up to 30000');
}

export function runCommand(): Command {
  const command = new RunCommand('run');
  command
    .summary('run a notebook unattended, through papermill')
    .description(
      'Run a notebook through papermill, in its own folder. Exit codes: 0 done; 1 a cell failed; ' +
        '2 wrong usage; 3 a question was not answered; 4 a check is red.',
    )
    .argument('<notebook>')
    .argument('[executed]', 'where the executed notebook goes; default: NOTEBOOK.executed.ipynb')
    .option('-p, --parameter <name value>', 'a value for its parameters cell; repeatable')
    .option('--html <file>', 'also write the executed notebook as one page, as export does')
    .option('--timeout-minutes <number>', 'stop the run after this long', minutes)
    .option('--json', 'print one JSON object')
    .action(async () => {
      const { json = false } = command.opts<{ json?: boolean }>();
      const { runNotebook } = await import('./run-notebook.js');
      await printAnswer(await runNotebook(command.job()), json);
    });
  return withCheckAhead(command, async () =>
    (await import('./prepare-job.js')).prepareJob(command.job()),
  );
}
