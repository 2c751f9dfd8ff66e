import { Command } from 'commander';

export function labCommand(): Command {
  return new Command('lab')
    .summary('open JupyterLab with the Askbook kernel')
    .description(
      'Open JupyterLab with the Askbook kernel and extension, installing it first if need be. ' +
        "--help-all lists JupyterLab's own options.",
    )
    .argument('[arguments...]', 'a notebook or folder, and options for JupyterLab')
    .allowUnknownOption()
    .passThroughOptions()
    .action(async (args: string[]) => {
      const { runLab } = await import('./run-lab.js');
      process.exitCode = await runLab(args);
    });
}
