import { existsSync } from 'node:fs';
import { run } from '../programs.js';
import { setUp } from './set-up.js';

const OPEN_TOUR = '--LabApp.default_url=/lab/tree/notebooks/tour.ipynb';
const PLACE_OPTION = /^--(.*\.)?(default_url|root_dir|notebook[-_]dir|preferred[-_]dir)(=|$)/;

/**
 * Sets up, fetches the default model in the background and runs JupyterLab until it is stopped.
 * @param {import('../step.js').Context} context
 * @param {string[]} args for JupyterLab
 */
export async function start(context, args) {
  const { paths, progress, signal } = context;
  const ending = new AbortController();
  /** @type {Promise<void> | undefined} */
  let download;
  try {
    await setUp(context, { onLibrary: () => void (download = fetchModel(context, ending.signal)) });
    progress.note('Starting JupyterLab. Ctrl-C stops it.');
    const command = [process.execPath, paths.bundle, 'lab', ...labArguments(args)];
    return await run(command, { cwd: paths.root, signal });
  } finally {
    ending.abort();
    await download;
  }
}

/**
 * Opens the tour, unless the user has said what to open.
 * @param {string[]} args
 */
export const labArguments = (args) =>
  args.some((arg) => PLACE_OPTION.test(arg) || existsSync(arg)) ? args : [OPEN_TOUR, ...args];

/**
 * @param {import('../step.js').Context} context
 * @param {AbortSignal} ending
 */
async function fetchModel({ paths, progress, signal }, ending) {
  const code = await run([process.execPath, paths.bundle, 'model', 'add'], {
    cwd: paths.root,
    signal: ending,
    onLine: (line) => line.trim() && progress.note(`Model: ${line}`),
  });
  if (code === 0 || ending.aborted || signal.aborted) return;
  progress.note('Model: none was added. SQL works without one. To retry: npx askbook model add');
}
