// The kernelspec and the link to the extension, by which a JupyterLab knows of Askbook.
import * as fs from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { replaceFile } from './replace-file.js';
import { SetupError } from './setup-error.js';

/** @typedef {import('./layout.js').Layout} Layout */

/** @param {string} jupyterData */
export const registrationIn = (jupyterData) => ({
  kernelspec: join(jupyterData, 'kernels', 'askbook', 'kernel.json'),
  extensionLink: join(jupyterData, 'labextensions', 'askbook-labextension'),
});

/**
 * Registers this copy of Askbook in place of any other. What a person added to the kernelspec stays.
 * @param {Layout} paths
 * @param {string} jupyterData
 */
export function register({ bundle, extension }, jupyterData) {
  const { kernelspec, extensionLink } = registrationIn(jupyterData);
  const foreign = [
    exists(kernelspec) && !readKernelspec(kernelspec) && kernelspec,
    exists(extensionLink) && !linkTarget(extensionLink) && extensionLink,
  ].find(Boolean);
  if (foreign) {
    throw new SetupError(`${foreign} was not made by Askbook.`, 'Move it away, then retry.');
  }
  if (linkTarget(extensionLink) !== extension) link(extension, extensionLink);
  const spec = {
    display_name: 'Askbook',
    ...readKernelspec(kernelspec),
    // Node's full path, because a scheduler's PATH rarely has it.
    argv: [process.execPath, bundle, 'kernel', '{connection_file}'],
    language: 'typescript',
    // Only a signal can stop a synchronous loop, but on Windows Jupyter's reaches only Python.
    interrupt_mode: process.platform === 'win32' ? 'message' : 'signal',
  };
  replaceFile(kernelspec, JSON.stringify(spec, null, 2));
}

/**
 * Removes what `register` made, for whichever copy of Askbook, and nothing else.
 * @param {string} jupyterData
 * @returns {string[]} what was removed
 */
export function unregister(jupyterData) {
  const { kernelspec, extensionLink } = registrationIn(jupyterData);
  const own = [
    ...(readKernelspec(kernelspec) ? [kernelspec] : []),
    ...(linkTarget(extensionLink) ? [extensionLink] : []),
  ];
  for (const path of own) fs.unlinkSync(path);
  const folder = dirname(kernelspec);
  if (own.includes(kernelspec) && fs.readdirSync(folder).length === 0) fs.rmdirSync(folder);
  return own;
}

/**
 * @param {string} file
 * @returns {{ argv: string[] } | undefined} nothing unless it starts a copy of Askbook
 */
export function readKernelspec(file) {
  try {
    const spec = JSON.parse(fs.readFileSync(file, 'utf8'));
    return /[\\/]dist[\\/]askbook\.js$/.test(spec.argv[1]) ? spec : undefined;
  } catch {
    return undefined;
  }
}

/** @param {string} path a link that leads nowhere counts too */
const exists = (path) => fs.lstatSync(path, { throwIfNoEntry: false }) !== undefined;

/** @param {string} path */
function linkTarget(path) {
  const isLink = fs.lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? resolve(dirname(path), fs.readlinkSync(path)) : undefined;
}

/**
 * A link and not a copy, so that an upgrade changes the kernel and the extension together.
 * @param {string} target
 * @param {string} path
 */
function link(target, path) {
  fs.mkdirSync(dirname(path), { recursive: true });
  try {
    if (exists(path)) fs.unlinkSync(path);
    // On Windows a junction, unlike a symbolic link, needs no privilege.
    fs.symlinkSync(target, path, 'junction');
  } catch (error) {
    // Another start may have just made it.
    if (linkTarget(path) !== target) throw error;
  }
}
