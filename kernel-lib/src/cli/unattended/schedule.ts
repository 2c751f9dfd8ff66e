import { createHash } from 'node:crypto';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { Cron } from 'croner';
import { DateTime, IANAZone } from 'luxon';
import lockfile from 'proper-lockfile';
import * as setup from '../../../setup/index.js';
import { cacheFolder } from '../../egress/index.js';
import { AskbookError } from '../../protocol/index.js';
import type { CheckAhead } from '../check-ahead.js';

interface Schedule {
  readonly cron: string;
  readonly command: readonly string[];
  readonly check: CheckAhead | undefined;
  readonly timeZone?: string;
  readonly timeoutMinutes: number;
  readonly runs?: number;
  readonly dryRun?: boolean;
}

const OUTCOMES = ['done', 'failed', 'wrong usage or input', 'not answered', 'a check is red'];

/** Runs until a stop signal, or until its runs are done. Gives the exit code. */
export async function runSchedule(schedule: Schedule): Promise<number> {
  const zone = schedule.timeZone ?? new Intl.DateTimeFormat().resolvedOptions().timeZone;
  const job = readCron(schedule.cron, zone);
  const clock = (at: Date) =>
    DateTime.fromJSDate(at, { zone }).toFormat('ccc yyyy-MM-dd HH:mm:ss z', { locale: 'en' });
  const log = (text: string) => console.error(`${clock(new Date())}  ${text}`);
  if (schedule.dryRun) {
    console.log(job.nextRuns(5).map(clock).join('\n'));
    return 0;
  }
  // So that a slip shows now, and not at seven tomorrow.
  await schedule.check?.();

  const { signal, release } = setup.watchStopSignals();
  const sayNext = () => log(`Next run: ${job.nextRuns(1).map(clock).join() || 'none'}.`);
  let [runs, code] = [0, 0];
  let running: Promise<void> | undefined;
  await new Promise<void>((end) => {
    const runOnce = async () => {
      const ended = await runAlone(schedule, signal, log);
      if (ended === undefined) return;
      code = ended;
      log(`Ended with exit code ${code}: ${OUTCOMES[code] ?? 'stopped'}.`);
      if (++runs === schedule.runs || signal.aborted || !job.nextRun()) end();
      else sayNext();
    };
    signal.addEventListener('abort', () => end());
    job.schedule(() => {
      if (running) log('Skipped: the last run is still going.');
      running ??= runOnce()
        .catch((error: unknown) => log(`Could not start: ${String(error)}`))
        .finally(() => (running = undefined));
    });
    sayNext();
  });
  job.stop();
  await running;
  release();
  return signal.aborted ? 0 : code;
}

function readCron(expression: string, timezone: string): Cron {
  if (!IANAZone.isValidZone(timezone))
    throw new AskbookError(
      'usage',
      `${timezone} is not a time zone.`,
      'Give one such as Europe/Berlin.',
    );
  const remedy = 'Give minute, hour, day, month and weekday in quotes, as in "0 7 * * 1-5".';
  let job: Cron;
  try {
    job = new Cron(expression, { timezone });
  } catch (error) {
    const cause = `“${expression}” is not a cron expression: ${(error as Error).message}`;
    throw new AskbookError('usage', cause, remedy, { cause: error });
  }
  if (job.nextRun()) return job;
  throw new AskbookError('usage', `“${expression}” never comes.`, remedy);
}

/** Nothing if another scheduler is running the same command in the same folder. */
async function runAlone(
  { command, timeoutMinutes }: Schedule,
  signal: AbortSignal,
  log: (text: string) => void,
): Promise<number | undefined> {
  const folder = join(cacheFolder(process.env), 'schedules');
  const name = createHash('sha256')
    .update(JSON.stringify([process.cwd(), command]))
    .digest('hex');
  await mkdir(folder, { recursive: true });
  let unlock: () => Promise<void>;
  try {
    // A machine that has slept finds its own lock stale, which is no reason to end the run.
    unlock = await lockfile.lock(join(folder, name), { realpath: false, onCompromised: () => {} });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ELOCKED') throw error;
    log('Skipped: another scheduler is running this command.');
    return undefined;
  }
  const late = AbortSignal.timeout(Math.ceil(timeoutMinutes * 60_000));
  try {
    log('Started.');
    const program = [process.execPath, setup.layout().bundle, ...command];
    const code = await setup.run(program, { signal: AbortSignal.any([signal, late]) });
    if (late.aborted) log(`It took more than ${timeoutMinutes} minutes, and was stopped.`);
    return late.aborted ? 1 : code;
  } finally {
    await unlock().catch(() => undefined);
  }
}
