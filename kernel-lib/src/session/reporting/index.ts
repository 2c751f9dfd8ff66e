export { exportNotebook, pageFile } from './export-notebook.js';
export { runAnalysis } from './run-analysis.js';
export { mailAnalysis, mailRoute } from './mail-analysis.js';
