import { Command, CommanderError } from 'commander';
import { problemAnswer, redactSecrets } from '../protocol/index.js';
import { describeOperations, errorAnswer, release } from '../session/index.js';
import { parseAhead } from './check-ahead.js';
import { doctorCommand } from './doctor-command.js';
import { examplesCommand } from './examples-command.js';
import { installCommand, labCommand, uninstallCommand } from './jupyter/index.js';
import { mcpCommand } from './serving/mcp-command.js';
import { modelCommand } from './model-command.js';
import { operationCommand } from './operation-command.js';
import { hashPasswordCommand, loginCommand } from './serving/password-commands.js';
import { printAnswer } from './print-answer.js';
import { serveCommand, type LoadServer } from './serving/serve-command.js';
import { runCommand } from './unattended/run-command.js';
import { scheduleCommand } from './unattended/schedule-command.js';

type StartKernel = (connectionFile: string) => Promise<void>;

/** Runs the command line. A command reports its outcome in `process.exitCode`. */
export async function main(
  argv: readonly string[],
  startKernel: StartKernel,
  loadServer: LoadServer,
): Promise<void> {
  // A reader such as `head` may stop reading early.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error;
  });
  const json = argv.includes('--json');
  try {
    await createProgram(startKernel, loadServer).parseAsync(argv);
  } catch (error) {
    if (!(error instanceof CommanderError)) return printAnswer(errorAnswer(error), json);
    if (error.exitCode === 0) return;
    process.exitCode = 2;
    const cause = `${redactSecrets(error.message).replace(/^error: /, 'Wrong usage: ')}.`;
    const remedy = 'See `askbook --help`.';
    if (json) await printAnswer(problemAnswer({ code: 'usage', cause, remedy }), json);
  }
}

function createProgram(startKernel: StartKernel, loadServer: LoadServer): Command {
  const { version, description } = release();
  const program = new Command('askbook')
    .description(description)
    .version(version)
    .enablePositionalOptions();
  const operations = describeOperations().filter((each) => !each.sessionOnly && !each.commOnly);
  const commands = [
    ...operations.map(operationCommand),
    runCommand(),
    scheduleCommand((words) => parseAhead(createProgram(startKernel, loadServer), words)),
    labCommand(),
    installCommand(),
    uninstallCommand(),
    examplesCommand(),
    serveCommand(loadServer),
    mcpCommand(loadServer),
    hashPasswordCommand(),
    loginCommand(),
    modelCommand(),
    doctorCommand(),
    kernelCommand(startKernel),
  ];
  for (const command of commands) program.addCommand(command);
  throwOnWrongUsage(program);
  return program;
}

function throwOnWrongUsage(command: Command): void {
  command
    .exitOverride()
    .showHelpAfterError('Add --help for the usage.')
    .configureOutput({ outputError: (text, write) => write(redactSecrets(text)) });
  command.commands.forEach(throwOnWrongUsage);
}

function kernelCommand(startKernel: StartKernel): Command {
  return (
    new Command('kernel')
      .description('Run the Jupyter kernel; the kernelspec "askbook" starts this')
      .argument('<connection-file>')
      // Jupyter clients may append arguments meant for other kernels.
      .allowUnknownOption()
      .allowExcessArguments()
      .action((connectionFile: string) => startKernel(connectionFile))
  );
}
