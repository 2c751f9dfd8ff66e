// What the command line shares with `npm start`.
export { diagnose } from './diagnose.js';
export { jupyterEnvironment } from './jupyter-environment.js';
export { layout } from './layout.js';
export { extensionStep } from './node-steps.js';
export { run } from './programs.js';
export { createProgress } from './progress.js';
export { provisionJupyter } from './provision-jupyter.js';
export { SetupError } from './setup-error.js';
export { runStep } from './step.js';
export { watchStopSignals } from './stop-signals.js';
