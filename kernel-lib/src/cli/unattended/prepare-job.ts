import { access, constants, mkdir } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { readNotebook } from '../../checks/index.js';
import { throwIfDiskFull } from '../../disk/index.js';
import { AskbookError } from '../../protocol/index.js';
import { checkOperation } from '../../session/index.js';

export interface NotebookJob {
  readonly input: string;
  readonly output: string | undefined;
  readonly html: string | undefined;
  readonly parameters: readonly (readonly [name: string, value: string])[];
  readonly timeoutMinutes: number | undefined;
}

export type PreparedJob = NotebookJob & { readonly output: string };

/** As with the options of these names, a path starts at the working folder. */
const PATH_PARAMETERS = ['project', 'db', 'out'];

/** Gives the job with whole paths, once its notebook can be read and its results have a place. */
export async function prepareJob(job: NotebookJob): Promise<PreparedJob> {
  const input = resolve(job.input);
  const output = resolve(job.output ?? `${input.replace(/\.ipynb$/i, '')}.executed.ipynb`);
  if (output === input || !/\.ipynb$/i.test(output)) {
    const cause = `The executed notebook cannot go to ${output}.`;
    throw new AskbookError('usage', cause, 'Give another file, whose name ends in .ipynb.');
  }
  await readNotebook(input);
  const html = job.html === undefined ? undefined : resolve(job.html);
  if (html) {
    await checkOperation('export', { notebook: [output], out: html });
    await makeRoomFor(html, 'The page', 'After --html');
  }
  await makeRoomFor(output, 'The executed notebook', 'After the notebook');
  const parameters = job.parameters.map(([name, value]) => {
    const isPath = PATH_PARAMETERS.includes(name) && !/^$|^\$|:\/\//.test(value);
    return [name, isPath ? resolve(value) : value] as const;
  });
  return { ...job, input, output, html, parameters };
}

async function makeRoomFor(file: string, what: string, where: string): Promise<void> {
  try {
    await mkdir(dirname(file), { recursive: true });
    await access(dirname(file), constants.W_OK);
  } catch (error) {
    throwIfDiskFull(error, file);
    const cause = `${what} cannot go to ${file} (${String((error as NodeJS.ErrnoException).code)}).`;
    const remedy = `${where}, name a file in a folder that you may write to.`;
    throw new AskbookError('usage', cause, remedy, { cause: error });
  }
}
