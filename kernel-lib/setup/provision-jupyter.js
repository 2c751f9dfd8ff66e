import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { jupyterStep, venvStep } from './python-steps.js';
import { register } from './registration.js';
import { replaceFile } from './replace-file.js';
import { SetupError } from './setup-error.js';
import { runStep } from './step.js';

// Defaults in a file, not on the command line, where giving an option twice is an error.
const JUPYTER_CONFIG = {
  ServerApp: { allow_root: true, answer_yes: true },
  // The server would otherwise drop a cell's output past a megabyte a second.
  ZMQChannelsWebsocketConnection: { limit_rate: false },
  MultiKernelManager: { default_kernel_name: 'askbook' },
  LabApp: {
    news_url: null,
    check_for_updates_class: 'jupyterlab.NeverCheckForUpdate',
    extension_manager: 'readonly',
  },
  // Searching the machine for language servers delays every start.
  LanguageServerManager: { autodetect: false },
};

// The question about Jupyter's news would cover the sidebar's question box.
const LAB_DEFAULTS = { '@jupyterlab/apputils-extension:notification': { fetchNews: 'false' } };

/**
 * Makes the Python environment, and registers the kernel and extension for it alone.
 * @param {import('./step.js').Context} context
 */
export async function provisionJupyter(context) {
  const { paths } = context;
  if (paths.isPackage) makeStateFolder(paths);
  await runStep(context, venvStep(paths));
  await runStep(context, jupyterStep(paths));
  replaceFile(paths.jupyterConfig, JSON.stringify(JUPYTER_CONFIG, null, 2));
  replaceFile(paths.labDefaults, JSON.stringify(LAB_DEFAULTS, null, 2));
  // Or JupyterLab's own scripts inherit this project's "type": "module", and crash.
  replaceFile(join(paths.venv, 'package.json'), '{ "type": "commonjs" }');
  register(paths, paths.jupyterData);
}

/** @param {import('./layout.js').Layout} paths */
function makeStateFolder({ jupyterData, state }) {
  try {
    mkdirSync(jupyterData, { recursive: true });
  } catch (error) {
    throw new SetupError(
      `JupyterLab cannot be set up in ${state} (${/** @type {NodeJS.ErrnoException} */ (error).code}).`,
      'Set ASKBOOK_ENVIRONMENTS to a folder that you may write to.',
    );
  }
}
