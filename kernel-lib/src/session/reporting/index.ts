export { exportNotebook } from './export-notebook.js';
export { runAnalysis } from './run-analysis.js';
export { mailAnalysis } from './mail-analysis.js';
