import { askbookInProcess } from '../../support/command-in-process.js';

/** A schedule checks the spelling of its command, and as a dry run it starts nothing. */
export function parseOnly([command, ...rest]: string[]) {
  const scheduled = command === 'schedule' ? rest : ['0 7 * * *', command, ...rest];
  return askbookInProcess(['schedule', '--dry-run', ...scheduled]);
}
