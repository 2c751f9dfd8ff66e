import { AskbookError } from '../../protocol/index.js';
import { checkTimeZone, unknownTimeZone } from '../time-zone.js';
import type { Warehouse } from '../warehouse.js';
import { PostgresWarehouse } from './postgres-warehouse.js';
import { Server } from './server.js';
import { labelOf, readSettings } from './settings.js';
import type { Settings } from './settings.js';
import { Types } from './types.js';

export interface PostgresOptions {
  /** What it leaves out comes from the PG* variables of `env`. */
  readonly url: string;
  readonly env: NodeJS.ProcessEnv;
  readonly timeZone: string;
  /** Where the relative paths of certificates start. */
  readonly cwd?: string;
  readonly signal?: AbortSignal;
}

const MONEY_SCALE = 'SELECT pg_catalog.scale(1::pg_catalog.money::numeric) AS "moneyScale"';

export async function open(options: PostgresOptions): Promise<Warehouse> {
  const { url, env, cwd = '.', timeZone, signal } = options;
  const settings = readSettings(url, env, cwd);
  checkTimeZone(timeZone);
  try {
    return await openIn(timeZone, settings, signal);
  } catch (error) {
    const rejectsZone = error instanceof AskbookError && error.problem.cause.includes('"TimeZone"');
    if (!rejectsZone) throw error;
    return openIn(await serverNameOf(timeZone, settings, signal), settings, signal);
  }
}

async function openIn(timeZone: string, settings: Settings, signal?: AbortSignal) {
  const server = new Server(settings, timeZone);
  try {
    const [{ moneyScale }] = (await server.select(MONEY_SCALE, signal)) as [{ moneyScale: number }];
    return new PostgresWarehouse(labelOf(settings), server, {
      types: new Types(server),
      moneyScale,
    });
  } catch (error) {
    await server.close();
    throw error;
  }
}

/** Node calls some zones by an old name, such as Asia/Calcutta, which a server may have dropped. */
async function serverNameOf(timeZone: string, settings: Settings, signal?: AbortSignal) {
  const server = new Server(settings, 'UTC');
  const zones = await server
    .select<{ name: string }>('SELECT name FROM pg_catalog.pg_timezone_names', signal)
    .finally(() => server.close());
  const wanted = nodeNameOf(timeZone);
  const found = wanted && zones.find(({ name }) => nodeNameOf(name) === wanted);
  if (found) return found.name;
  throw unknownTimeZone(timeZone);
}

function nodeNameOf(timeZone: string): string | undefined {
  try {
    return new Intl.DateTimeFormat('en', { timeZone }).resolvedOptions().timeZone;
  } catch {
    return undefined;
  }
}
