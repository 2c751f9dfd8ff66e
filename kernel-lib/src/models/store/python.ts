import { spawn } from 'node:child_process';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { AskbookError } from '../../protocol/index.js';
import { withFolderLock } from './folder-lock.js';
import { storeFolders } from './folders.js';

export interface PythonOptions {
  readonly env: NodeJS.ProcessEnv;
  readonly signal?: AbortSignal;
  readonly onLine?: (line: string) => void;
}

const GGUF_PACKAGE = 'gguf==0.19.0';
const NEW_ENOUGH = 'import sys, ensurepip; sys.exit(sys.version_info < (3, 10))';
const PYTHONS = ['python3', 'python', 'py', ...[14, 13, 12, 11, 10].map((n) => `python3.${n}`)];

/** Resolves to nothing on success, and otherwise to the last line of the program's complaint. */
export function runPython(
  python: string,
  args: readonly string[],
  { env, signal, onLine }: PythonOptions,
): Promise<string | undefined> {
  // -E keeps another Python's PYTHONPATH out, and -B writes nothing beside our scripts.
  const child = spawn(python, ['-E', '-B', ...args], { env: { ...process.env, ...env }, signal });
  let complaint = '';
  createInterface(child.stdout).on('line', (line) => onLine?.(line));
  createInterface(child.stderr).on('line', (line) => (complaint = line.trim() || complaint));
  return new Promise((resolve, reject) => {
    child.on('error', (error) => (complaint = error.message));
    child.on('close', (code) => {
      if (signal?.aborted) reject(signal.reason as Error);
      resolve(code === 0 ? undefined : (complaint || 'It was stopped').replace(/\.?$/, '.'));
    });
  });
}

async function findPython(options: PythonOptions): Promise<string> {
  const chosen = options.env.ASKBOOK_PYTHON;
  for (const python of chosen ? [chosen] : PYTHONS) {
    if (!(await runPython(python, ['-c', NEW_ENOUGH], options))) return python;
  }
  throw new AskbookError(
    'setup-failed',
    'Converting safetensors needs Python 3.10 or later with its venv module, and none was found.',
    'Install it or set ASKBOOK_PYTHON to its path, or add a GGUF model, which needs no Python.',
  );
}

/** The Python of a small environment that has llama.cpp's `gguf` package, made on first need. */
export async function converterPython(options: PythonOptions): Promise<string> {
  const folder = storeFolders(options.env).converter;
  const python = join(folder, process.platform === 'win32' ? 'Scripts/python.exe' : 'bin/python');
  const stamp = join(folder, 'installed.txt');
  await withFolderLock(folder, options, async () => {
    const installed = await readFile(stamp, 'utf8').catch(() => '');
    // The Python that it was made from may be gone.
    if (installed === GGUF_PACKAGE && !(await runPython(python, ['-c', ''], options))) return;
    const install = ['-m', 'pip', 'install', '--quiet', '--disable-pip-version-check'];
    const complaint =
      (await runPython(await findPython(options), ['-m', 'venv', '--clear', folder], options)) ??
      (await runPython(python, [...install, GGUF_PACKAGE], options));
    if (complaint) {
      const cause = `The model converter could not be installed: ${complaint}`;
      throw new AskbookError('setup-failed', cause, 'See that pip reaches PyPI, and try again.');
    }
    await writeFile(stamp, GGUF_PACKAGE);
  });
  return python;
}
