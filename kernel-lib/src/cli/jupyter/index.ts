export { installCommand, uninstallCommand } from './install-commands.js';
export { labCommand } from './lab-command.js';
