import { mkdirSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { jupyterStep, venvStep } from './python-steps.js';
import { replaceFile } from './replace-file.js';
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
 * Makes the Python environment, and registers the kernel and extension in its own folders, where
 * its `jupyter` and `papermill` look with no variable set.
 * @param {import('./step.js').Context} context
 */
export async function provisionJupyter(context) {
  const { paths } = context;
  await runStep(context, venvStep(paths));
  await runStep(context, jupyterStep(paths));
  replaceFile(paths.kernelspec, JSON.stringify(kernelspec(paths), null, 2));
  replaceFile(paths.jupyterConfig, JSON.stringify(JUPYTER_CONFIG, null, 2));
  const overrides = join(paths.jupyterData, 'lab', 'settings', 'overrides.json');
  replaceFile(overrides, JSON.stringify(LAB_DEFAULTS, null, 2));
  // Or JupyterLab's own scripts inherit this project's "type": "module", and crash.
  replaceFile(join(paths.venv, 'package.json'), '{ "type": "commonjs" }');
  linkExtension(paths);
}

/** @param {import('./layout.js').Layout} paths */
const kernelspec = ({ bundle }) => ({
  // Node's full path, because a scheduler's PATH rarely has it.
  argv: [process.execPath, bundle, 'kernel', '{connection_file}'],
  display_name: 'Askbook',
  language: 'typescript',
  // Only a signal can stop a synchronous loop.
  interrupt_mode: 'signal',
});

/** @param {import('./layout.js').Layout} paths */
function linkExtension({ extension, extensionLink }) {
  mkdirSync(dirname(extensionLink), { recursive: true });
  try {
    // On Windows a junction, unlike a symbolic link, needs no privilege.
    symlinkSync(extension, extensionLink, 'junction');
  } catch (error) {
    if (/** @type {NodeJS.ErrnoException} */ (error).code !== 'EEXIST') throw error;
  }
}
