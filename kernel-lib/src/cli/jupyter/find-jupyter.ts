import { existsSync, realpathSync } from 'node:fs';
import { delimiter, dirname, join, resolve } from 'node:path';
import * as setup from '../../../setup/index.js';
import { AskbookError } from '../../protocol/index.js';

/** With neither, it is the user's own Jupyter folder. */
export interface Scope {
  readonly sysPrefix?: boolean;
  readonly prefix?: string;
}

/** The extension shares JupyterLab's packages, which must be those that it was built for. */
const [MAJOR, LEAST_MINOR] = [4, 6];

/** The folder of the user's JupyterLab programs: the prefix's own, or else the first on PATH. */
export function findJupyter({ prefix }: Scope): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  const lab = [...(prefix ? [setup.programsOf(prefix)] : []), ...folders]
    .map((folder) => setup.programIn(folder, 'jupyter-lab'))
    .find((program) => existsSync(program));
  if (!lab) return undefined;
  // pipx and its like link to `jupyter-lab`, and leave `jupyter` in the environment.
  const isBeside = existsSync(setup.programIn(dirname(lab), 'jupyter'));
  return dirname(isBeside ? resolve(lab) : realpathSync(lab));
}

/** The version of the JupyterLab whose programs are in this folder, if the extension runs in it. */
export async function checkedVersion(programs: string): Promise<string> {
  const version = await readLine(programs, ['jupyter-lab', '--version'], /^\d+\.\d+\S*$/);
  const [major, minor = 0] = version.split('.').map((part) => parseInt(part));
  if (major === MAJOR && minor >= LEAST_MINOR) return version;
  throw new AskbookError(
    'setup-failed',
    `The JupyterLab in ${programs} is ${version}. Askbook needs ${MAJOR}.${LEAST_MINOR} or a later ${MAJOR}.x.`,
    `Run pip install "jupyterlab>=${MAJOR}.${LEAST_MINOR},<${MAJOR + 1}" there, or use \`askbook lab\`, which brings its own.`,
  );
}

/** Every folder in which this Jupyter looks for kernels and extensions, in order. */
export async function searchedFolders(programs: string, env?: NodeJS.ProcessEnv) {
  const json = await readLine(programs, ['jupyter', '--paths', '--json'], /^\{.*\}$/, env);
  return (JSON.parse(json) as { data: string[] }).data.map((folder) => resolve(folder));
}

export async function dataFolder({ prefix, sysPrefix }: Scope): Promise<string> {
  if (prefix) return resolve(prefix, 'share', 'jupyter');
  if (prefix === '') throw new AskbookError('usage', '--prefix is empty.', 'Give a folder.');
  const programs = findJupyter({});
  if (!programs) throw noJupyter({});
  const firstIf = async (JUPYTER_PREFER_ENV_PATH: string) =>
    (await searchedFolders(programs, { JUPYTER_PATH: '', JUPYTER_PREFER_ENV_PATH }))[0] ?? '';
  const user = await firstIf('0');
  if (!sysPrefix) return user;
  const environment = await firstIf('1');
  if (environment !== user) return environment;
  const cause = `The JupyterLab in ${programs} is the system's, and has no environment of its own.`;
  const remedy = `Leave out --sys-prefix, or give --prefix ${join(programs, '..')} for every user.`;
  throw new AskbookError('usage', cause, remedy);
}

export function noJupyter({ prefix }: Scope): AskbookError {
  return new AskbookError(
    'setup-failed',
    `No JupyterLab was found ${prefix ? `in ${resolve(prefix)} or ` : ''}on PATH.`,
    'Activate its environment or give that as --prefix, or use `askbook lab`, which brings its own.',
  );
}

/** The line of a program's output that has this form. Python's warnings may come with it. */
async function readLine(
  programs: string,
  [name = '', ...args]: string[],
  form: RegExp,
  env?: NodeJS.ProcessEnv,
): Promise<string> {
  const command = [setup.programIn(programs, name), ...args];
  const { ok, lines } = await setup.capture(command, { env: { ...process.env, ...env } });
  const line = lines.find((each) => form.test(each));
  if (ok && line) return line;
  const cause = `${command.join(' ')} failed: ${lines.at(-1) ?? 'it said nothing'}.`;
  throw new AskbookError('setup-failed', cause, 'Mend that JupyterLab, or activate another.');
}
