import { fork } from 'node:child_process';
import { once } from 'node:events';
import prettyBytes from 'pretty-bytes';
import { packageFile } from '../../disk/index.js';
import { LIMITS } from '../limits.js';
import { tooLarge, unreadable } from '../refusals.js';
import { shown } from '../report.js';
import type { Load } from '../scratch.js';
import type { Grid } from './grid.js';
import type { OpenedFile } from './open-file.js';

export interface WorkbookJob {
  readonly path: string;
  /** Each sheet is written to this path, with its number added. */
  readonly output: string;
  readonly sheet?: string;
}

export type WorkbookMessage =
  | { readonly kind: 'progress'; readonly detail: string }
  | { readonly kind: 'done'; readonly grids: Grid[]; readonly names: string[] }
  | { readonly kind: 'too-large' }
  | { readonly kind: 'failed'; readonly message: string };

const size = (bytes: number) => prettyBytes(bytes, { binary: true });
const AS_CSV = 'Save its sheets as CSV files.';
/** The reader keeps every cell, so collecting garbage while its heap grows is wasted work. */
const ROOMY_HEAP = ['--min-semi-space-size=16', '--initial-old-space-size=512'];

/** Each sheet with cells as a grid. Another process reads them, so that it can be capped and stopped. */
export async function readWorkbook(load: Load, file: OpenedFile): Promise<Grid[]> {
  const { sheet } = load.file.options;
  const job = { path: file.path, output: load.temporaryFile(), sheet };
  const result = file.size > LIMITS.workbookBytes ? undefined : await runReader(load, job);
  if (result?.kind === 'done') {
    if (sheet === undefined || result.grids.length > 0) return result.grids;
    const remedy = `Its sheets are ${result.names.map(shown).join(', ')}.`;
    throw unreadable(load, `it has no sheet ${shown(sheet)} with cells in it`, remedy);
  }
  if (result?.kind === 'failed') {
    throw /password|encrypt/i.test(result.message)
      ? unreadable(load, 'it is encrypted', 'Save a copy without a password.')
      : unreadable(
          load,
          `it is cut off, damaged or not a workbook (${result.message})`,
          'Download or export it again.',
        );
  }
  const { workbookBytes, workbookPartBytes, workbookHeapBytes } = LIMITS;
  const why = `a workbook may unpack to ${size(workbookBytes)}, a sheet to ${size(workbookPartBytes)}, and reading it may take ${size(workbookHeapBytes)} of memory`;
  throw tooLarge(load, why, AS_CSV);
}

async function runReader(load: Load, job: WorkbookJob): Promise<WorkbookMessage | undefined> {
  const child = fork(packageFile('dist', 'workbook-reader.js'), [JSON.stringify(job)], {
    execArgv: [`--max-old-space-size=${LIMITS.workbookHeapBytes / 2 ** 20}`, ...ROOMY_HEAP],
    stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
  });
  let result: WorkbookMessage | undefined;
  let errors = '';
  child.stderr?.on('data', (text: Buffer) => (errors += String(text)));
  // Its files are closed by then, so loading goes on while it gives its memory back.
  const answered = new Promise((resolve) => {
    child.on('message', (message: WorkbookMessage) => {
      if (message.kind === 'progress') load.progress(message.detail);
      else result = message;
      if (message.kind === 'done') resolve(message);
    });
  });
  const stop = () => child.kill('SIGKILL');
  load.signal?.addEventListener('abort', stop);
  if (load.signal?.aborted) stop();
  await Promise.race([answered, once(child, 'close')]).finally(() =>
    load.signal?.removeEventListener('abort', stop),
  );
  load.signal?.throwIfAborted();
  if (result || child.signalCode === 'SIGKILL' || /out of memory|invalid size/i.test(errors))
    return result;
  throw new Error(`The workbook reader stopped: ${errors.slice(0, 500)}`);
}
