import { Command } from 'commander';
import type { Finding } from '../protocol/index.js';
import { diagnoseSession } from '../session/index.js';
import { withSessionOptions, type CommonOptions } from './session-options.js';

export function doctorCommand(): Command {
  return withSessionOptions(new Command('doctor'))
    .description('Say what is missing or unsafe, and how to mend it')
    .action(async (options: CommonOptions) => {
      const { diagnoseJupyter } = await import('./jupyter/diagnose-jupyter.js');
      const findings = (await Promise.all([diagnoseJupyter(), diagnoseSession(options)])).flat();
      console.log(options.json ? JSON.stringify({ findings }) : findings.map(describe).join('\n'));
      process.exitCode = findings.some(({ state }) => state === 'missing') ? 1 : 0;
    });
}

function describe({ state, subject, detail, remedy }: Finding): string {
  const lines = [`${subject}: ${detail}`, ...(remedy?.split('\n') ?? [])];
  return state.padEnd(9) + lines.join(`\n${' '.repeat(9)}`);
}
