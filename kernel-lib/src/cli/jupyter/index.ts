export { labCommand } from '../lab-command.js';
export { diagnoseJupyter } from './diagnose-jupyter.js';
