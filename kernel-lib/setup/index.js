// What the library shares with `npm start`.
export { diagnose } from './diagnose.js';
export { exampleFiles } from './examples.js';
export { findPython } from './find-python.js';
export { jupyterEnvironment } from './jupyter-environment.js';
export { layout, programIn, programsOf } from './layout.js';
export { extensionStep } from './node-steps.js';
export { capture, run } from './programs.js';
export { createProgress } from './progress.js';
export { provisionJupyter } from './provision-jupyter.js';
export { register, registrationIn, unregister } from './registration.js';
export { SetupError } from './setup-error.js';
export { runStep } from './step.js';
export { watchStopSignals } from './stop-signals.js';
