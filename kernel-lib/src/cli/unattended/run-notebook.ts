import { join } from 'node:path';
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
import { addPage } from './add-page.js';
import { outcomeOf } from './notebook-outcome.js';
import { prepareJob, type NotebookJob, type PreparedJob } from './prepare-job.js';

const WRONG_USAGE = 2;
const CELL_FAILED = 3;
/** How the script marks the cause of a failure. Python's own last line stands in if it cannot start. */
const CAUSE = /^askbook: /;

export async function runNotebook(given: NotebookJob): Promise<Answer> {
  const job = await prepareJob(given);
  const outcome = await runCells(job);
  return job.html ? addPage(outcome, job.output, job.html) : outcome;
}

async function runCells(job: PreparedJob): Promise<Answer> {
  const { input, output, parameters } = job;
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
  const told = ended.lines.find((line) => CAUSE.test(line)) ?? ended.lines.at(-1) ?? '';
  const said = redactSecrets(told.replace(CAUSE, ''));
  if (ended.code === WRONG_USAGE) throw new AskbookError('usage', said, 'Nothing was run.');
  if ([0, CELL_FAILED].includes(ended.code)) return outcomeOf(await readNotebook(output), output);
  throwIfDiskFull(said, output);
  const cause = `papermill could not finish the notebook: ${said}`;
  return problemAnswer({ code: 'cell-failed', cause, remedy: 'Run `askbook doctor`.' });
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
