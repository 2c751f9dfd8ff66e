import { access, constants, mkdir } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import * as setup from '../../../setup/index.js';
import { readNotebook } from '../../checks/index.js';
import { throwIfDiskFull } from '../../disk/index.js';
import {
  AskbookError,
  createAnswer,
  problemAnswer,
  redactSecrets,
  type Answer,
} from '../../protocol/index.js';
import { withJupyter } from '../jupyter/with-jupyter.js';
import { outcomeOf } from './notebook-outcome.js';

interface NotebookJob {
  readonly input: string;
  readonly output: string | undefined;
  readonly parameters: readonly (readonly [name: string, value: string])[];
  readonly timeoutMinutes: number | undefined;
}

const WRONG_USAGE = 2;
const CELL_FAILED = 3;
/** As with the options of these names, a path starts at the working folder. */
const PATH_PARAMETERS = ['project', 'db', 'out'];

export async function runNotebook(job: NotebookJob): Promise<Answer> {
  const input = resolve(job.input);
  const output = resolve(job.output ?? `${input.replace(/\.ipynb$/i, '')}.executed.ipynb`);
  if (output === input || !/\.ipynb$/i.test(output)) {
    const cause = `The executed notebook cannot go to ${output}.`;
    throw new AskbookError('usage', cause, 'Give another file, whose name ends in .ipynb.');
  }
  await readNotebook(input);
  const parameters = job.parameters.map(([name, value]) => {
    const isPath = PATH_PARAMETERS.includes(name) && !/^$|^\$|:\/\//.test(value);
    return [name, isPath ? resolve(value) : value] as const;
  });
  await makeRoomFor(output);

  // papermill writes each parameter into a cell and into the metadata.
  const hidden = parameters
    .map(([, value]) => [value, redactSecrets(value)])
    .filter(([value, shown]) => value !== shown);
  const ended = await execute({ input, output, parameters, hidden }, job.timeoutMinutes);
  const kept = `The notebook is kept as far as it ran, in ${output}.`;
  if (!ended) return createAnswer({ status: 'cancelled', text: `Stopped. ${kept}` });
  if (ended.isLate) {
    const cause = `The run took more than ${job.timeoutMinutes} minutes, and was stopped.`;
    return problemAnswer({ code: 'timeout', cause, remedy: kept });
  }
  const said = redactSecrets(ended.lines.at(-1) ?? '');
  if (ended.code === WRONG_USAGE) throw new AskbookError('usage', said, 'Nothing was run.');
  if ([0, CELL_FAILED].includes(ended.code)) return outcomeOf(await readNotebook(output), output);
  throwIfDiskFull(said, output);
  const cause = `papermill could not finish the notebook: ${said}`;
  return problemAnswer({ code: 'cell-failed', cause, remedy: 'Run `askbook doctor`.' });
}

async function makeRoomFor(output: string): Promise<void> {
  try {
    await mkdir(dirname(output), { recursive: true });
    await access(dirname(output), constants.W_OK);
  } catch (error) {
    throwIfDiskFull(error, output);
    const cause = `The executed notebook cannot go to ${output} (${String((error as NodeJS.ErrnoException).code)}).`;
    const remedy = 'After the notebook, name a file in a folder that you may write to.';
    throw new AskbookError('usage', cause, remedy, { cause: error });
  }
}

function execute(job: object, timeoutMinutes: number | undefined) {
  return withJupyter(async (context) => {
    const { paths } = context;
    await setup.provisionJupyter(context);
    const late = timeoutMinutes ? [AbortSignal.timeout(Math.ceil(timeoutMinutes * 60_000))] : [];
    const lines: string[] = [];
    const script = join(paths.root, 'kernel-lib', 'python', 'run_notebook.py');
    const code = await setup.run([paths.python, script], {
      env: {
        ...setup.jupyterEnvironment(paths),
        ASKBOOK_JOB: JSON.stringify(job),
        // On Windows, Python would write to a pipe in the system's code page.
        PYTHONIOENCODING: 'utf-8',
      },
      signal: AbortSignal.any([context.signal, ...late]),
      onLine: (line) => lines.push(line),
    });
    context.signal.throwIfAborted();
    return { code, lines, isLate: late.some(({ aborted }) => aborted) };
  });
}
