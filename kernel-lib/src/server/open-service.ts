import { AskbookError, MOST_LOADED_ROWS, problemAnswer } from '../protocol/index.js';
import { openHost, type OperationInputs, type OperationName } from '../session/index.js';
import { Authority } from './auth/authority.js';
import { whoIs } from './auth/signed-in.js';
import { Throttle } from './auth/throttle.js';
import { HttpProblem } from './http-problem.js';
import { problemRecorder } from './record-problems.js';
import { Runs } from './runs/runs.js';
import { Threads } from './runs/threads.js';
import type { Service } from './service.js';
import type { Settings } from './settings.js';

/** Opens the policies, the audit log, the data and the memory, so that a fault shows at the start. */
export async function openService(settings: Settings): Promise<Service> {
  const host = openHost(settings.session);
  const memory = await requireUsers()
    .then(() => host.audit({ operation: 'serve', status: 'answered' }))
    .then(() => host.openMemory())
    .catch(async (error: unknown) => {
      await host.close();
      throw error;
    });
  async function requireUsers() {
    if ((await host.policies()).roles.size > 0) return;
    const remedy = 'Give --project a folder whose policies.yaml has roles and users.';
    throw new AskbookError('bad-project', 'There are no roles, so nobody could log in.', remedy);
  }

  const authority = new Authority(host, settings);
  const threads = new Threads(host, memory, settings.sessions);
  const runs = new Runs(memory.board);
  // The caller may be a stranger, so only the JSON log says where the audit log is.
  const record: Service['record'] = (event) =>
    host.audit(event).catch(() => {
      const cause = 'The audit log cannot be written, so nothing is answered.';
      throw new HttpProblem(503, 'audit-failed', cause, "Tell the server's administrator.");
    });
  const throttle = new Throttle(settings.requestsPerMinute);
  const recordProblem = problemRecorder(record, throttle);
  const working = new Set<AbortController>();
  return {
    ...{ settings, host, authority, threads, runs, throttle, record, recordProblem },

    async run(principal, call, options = {}) {
      const { operation, input } = call;
      const { via, address, traceparent } = options;
      const event = { operation, ...whoIs(principal), via, address, traceparent };
      if (typeof input.rowCap === 'number' && input.rowCap > MOST_LOADED_ROWS) {
        await record({ ...event, status: 'failed', code: 'too-large' });
        const cause = `A server returns at most ${MOST_LOADED_ROWS.toLocaleString('en')} rows.`;
        return problemAnswer({ code: 'too-large', cause, remedy: 'Aggregate, or download them.' });
      }
      // AbortSignal.any would keep something of each run for as long as the server lives.
      const controller = new AbortController();
      const abort = () => controller.abort();
      options.signal?.addEventListener('abort', abort);
      if (options.signal?.aborted) abort();
      working.add(controller);
      // The session checks the input against the operation's schema.
      const typed = input as OperationInputs[OperationName];
      const own = { ...options, signal: controller.signal };
      try {
        return await threads.use(principal, call, (session) => session.run(operation, typed, own));
      } catch (error) {
        await recordProblem(error, event);
        throw error;
      } finally {
        working.delete(controller);
        options.signal?.removeEventListener('abort', abort);
      }
    },

    async checkHealth() {
      await authority.policies();
      await memory.check().catch(() => {
        const cause = 'The store of conversations cannot be reached.';
        throw new HttpProblem(503, 'connection-failed', cause, 'Check ASKBOOK_MEMORY.');
      });
    },

    async stop() {
      runs.close();
      for (const controller of working) controller.abort();
      await threads.close();
    },

    async close() {
      await memory.close();
      await host.close();
    },
  };
}
