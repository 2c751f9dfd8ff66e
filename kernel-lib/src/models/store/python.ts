import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import * as setup from '../../../setup/index.js';
import { AskbookError } from '../../protocol/index.js';
import { withFolderLock } from './folder-lock.js';
import { storeFolders } from './folders.js';

export interface PythonOptions {
  readonly env: NodeJS.ProcessEnv;
  readonly signal?: AbortSignal;
  /** Takes each line that is a number. */
  readonly onFraction?: (fraction: number) => void;
}

const GGUF_PACKAGE = 'gguf==0.19.0';

/** Resolves to nothing on success, and otherwise to the last line of the program's complaint. */
export async function runPython(
  python: string,
  args: readonly string[],
  { env, signal, onFraction }: PythonOptions,
): Promise<string | undefined> {
  let complaint = '';
  const onLine = (line: string): void => {
    if (!line.trim()) return;
    if (Number.isNaN(Number(line))) complaint = line.trim();
    else onFraction?.(Number(line));
  };
  // -E keeps another Python's PYTHONPATH out, and -B writes nothing beside our scripts.
  const command = [python, '-E', '-B', '-X', 'utf8', ...args];
  const code = await setup
    .run(command, { env: { ...process.env, ...env }, signal, onLine })
    .catch((error: unknown) => onLine((error as Error).message));
  signal?.throwIfAborted();
  return code === 0 ? undefined : (complaint || 'It was stopped').replace(/\.?$/, '.');
}

async function basePython({ env }: PythonOptions): Promise<string> {
  try {
    return (await setup.findPython(env.ASKBOOK_PYTHON)).program;
  } catch (error) {
    if (!(error instanceof setup.SetupError)) throw error;
    const cause = `Converting safetensors needs Python. ${error.reason}`;
    const remedy = `${error.remedy}\nA GGUF model needs no Python.`;
    throw new AskbookError('setup-failed', cause, remedy, { cause: error });
  }
}

/** The Python of a small environment that has llama.cpp's `gguf` package, made on first need. */
export async function converterPython(options: PythonOptions): Promise<string> {
  const folder = storeFolders(options.env).converter;
  const python = setup.programIn(setup.programsOf(folder), 'python');
  const stamp = join(folder, 'installed.txt');
  await withFolderLock(folder, options, async () => {
    const installed = await readFile(stamp, 'utf8').catch(() => '');
    // The Python that it was made from may be gone.
    if (installed === GGUF_PACKAGE && !(await runPython(python, ['-c', ''], options))) return;
    const install = ['-m', 'pip', 'install', '--quiet', '--disable-pip-version-check'];
    const complaint =
      (await runPython(await basePython(options), ['-m', 'venv', '--clear', folder], options)) ??
      (await runPython(python, [...install, GGUF_PACKAGE], options));
    if (complaint) {
      const cause = `The model converter could not be installed: ${complaint}`;
      throw new AskbookError('setup-failed', cause, 'See that pip reaches PyPI, and try again.');
    }
    await writeFile(stamp, GGUF_PACKAGE);
  });
  return python;
}
