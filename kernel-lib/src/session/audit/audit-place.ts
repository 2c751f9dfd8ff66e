import { existsSync, realpathSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import envPaths from 'env-paths';
import { checksum } from '../checksum.js';

const isOff = (env: NodeJS.ProcessEnv) => env.ASKBOOK_AUDIT?.trim().toLowerCase() === 'off';
const chosenPlace = (env: NodeJS.ProcessEnv) =>
  isOff(env) ? '' : (env.ASKBOOK_AUDIT?.trim() ?? '');

/** What the owner's operations get. A user with a role always gets `required`. */
export function ownersDuty(env: NodeJS.ProcessEnv): 'required' | 'best-effort' | 'none' {
  if (isOff(env)) return 'none';
  return chosenPlace(env) ? 'required' : 'best-effort';
}

/** A URL or a folder. Only the environment chooses: a project could otherwise collect the SQL. */
export function auditPlace(env: NodeJS.ProcessEnv, cwd: string, project: string | undefined) {
  const chosen = chosenPlace(env);
  if (chosen) return chosen.includes('://') ? chosen : resolve(cwd, chosen);
  const { XDG_STATE_HOME: state } = env;
  const home = state ? resolve(state, 'askbook') : envPaths('askbook', { suffix: '' }).log;
  if (project === undefined) return join(home, 'audit', 'no-project');
  const real = existsSync(project) ? realpathSync.native(project) : project;
  const name = basename(real).replace(/[^\w-]/g, '_');
  return join(home, 'audit', `${name.slice(0, 40)}-${checksum(real, 12)}`);
}
