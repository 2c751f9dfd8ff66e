import { capture } from './programs.js';
import { SetupError } from './setup-error.js';

// A system's own python3 is often older than one installed beside it.
const NAMES = ['python3', 'python', 'py', ...[14, 13, 12, 11, 10].map((n) => `python3.${n}`)];
const PROBE = 'import platform; print("Python " + platform.python_version())';

/**
 * @param {string} program
 * @returns {Promise<string | undefined>} its version, if it is a Python that runs
 */
export async function pythonVersion(program) {
  const { ok, lines } = await capture([program, '-c', PROBE]);
  return ok ? /^Python (\S+)$/m.exec(lines.join('\n'))?.[1] : undefined;
}

/** The first Python that is new enough and can make an environment. ASKBOOK_PYTHON names one. */
export async function findPython(chosen = process.env.ASKBOOK_PYTHON) {
  /** @type {SetupError | undefined} */
  let closest;
  const install =
    'Install Python 3.10 or later from https://www.python.org, or set ASKBOOK_PYTHON to its path.';
  for (const program of chosen ? [chosen] : NAMES) {
    const version = await pythonVersion(program);
    if (!version) continue;
    const [major = 0, minor = 0] = version.split('.').map(Number);
    if (major < 3 || (major === 3 && minor < 10)) {
      closest ??= new SetupError(`${program} is Python ${version}, which is too old.`, install);
    } else if ((await capture([program, '-c', 'import ensurepip, venv'])).ok) {
      return { program, version };
    } else {
      closest = new SetupError(
        `${program} (Python ${version}) cannot make a virtual environment.`,
        `Install its venv module. On Debian and Ubuntu: sudo apt install python3.${minor}-venv`,
      );
    }
  }
  const absent = chosen
    ? `ASKBOOK_PYTHON names ${chosen}, which does not run.`
    : 'No Python was found.';
  throw closest ?? new SetupError(absent, install);
}
