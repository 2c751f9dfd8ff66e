import { isDiskFull } from '../disk/index.js';
import { AskbookError } from '../protocol/index.js';

const LOCKED_DOWN = {
  enable_external_access: 'false',
  autoinstall_known_extensions: 'false',
  autoload_known_extensions: 'false',
};
const INTERRUPT_EVERY_MS = 10;

interface DataScript {
  readonly name: string;
  readonly sql: string;
  readonly today: string;
  /** The database to create: the only file that the script can reach. */
  readonly file: string;
  readonly signal: AbortSignal | undefined;
}

export async function runDataScript({ name, sql, today, file, signal }: DataScript): Promise<void> {
  const { DuckDBInstance } = (await import('@duckdb/node-api')).default;
  const instance = await DuckDBInstance.create(file, LOCKED_DOWN);
  const connection = await instance.connect();
  // DuckDB loses an interrupt that arrives between statements.
  const watch = setInterval(() => signal?.aborted && connection.interrupt(), INTERRUPT_EVERY_MS);
  try {
    await connection.run('SET VARIABLE today = $1::DATE', [today]);
    await connection.run("SET TimeZone = 'UTC'; SET lock_configuration = true");
    await connection.run(sql);
    // Fails if the script left a transaction open, whose tables would otherwise be lost unseen.
    await connection.run('CHECKPOINT');
    signal?.throwIfAborted();
  } catch (cause) {
    signal?.throwIfAborted();
    if (isDiskFull(cause)) throw cause;
    throw new AskbookError(
      'bad-project',
      `The data script ${name} failed: ${(cause as Error).message}`,
      'Mend the script. It is DuckDB SQL, and can reach neither files nor the network.',
      { cause },
    );
  } finally {
    clearInterval(watch);
    connection.closeSync();
    instance.closeSync();
  }
}
