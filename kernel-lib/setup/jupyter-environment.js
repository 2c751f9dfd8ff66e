import { delimiter } from 'node:path';

/**
 * Drops the variables that would mix another Python's packages into Askbook's.
 * @param {NodeJS.ProcessEnv} env
 */
export function isolatePython(env) {
  return Object.fromEntries(
    Object.entries(env).filter(([name]) => !['PYTHONHOME', 'PYTHONPATH'].includes(name)),
  );
}

/**
 * Puts `folder` first in the search path `name`, which Windows may spell in any case.
 * @param {NodeJS.ProcessEnv} env
 * @param {string} name
 * @param {string} folder
 * @returns {NodeJS.ProcessEnv}
 */
export function searchFirst(env, name, folder) {
  const key = name in env ? name : (Object.keys(env).find((k) => k.toUpperCase() === name) ?? name);
  return { ...env, [key]: [folder, env[key]].filter(Boolean).join(delimiter) };
}

/**
 * The variables under which Jupyter's programs find this copy's kernel before any other.
 * @param {import('./layout.js').Layout} paths
 */
export function jupyterEnvironment(paths, env = process.env) {
  const withPrograms = searchFirst(isolatePython(env), 'PATH', paths.programs);
  return searchFirst(withPrograms, 'JUPYTER_PATH', paths.jupyterData);
}
