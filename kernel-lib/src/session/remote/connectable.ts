import { isServerAddress, serverAddress } from '../../egress/index.js';
import { AskbookError, type Answer, type RunOptions } from '../../protocol/index.js';
import { endedAnswer } from '../error-answer.js';
import { Lazy } from '../lazy.js';
import { inputFor } from '../operation.js';
import { operations } from '../operations/index.js';
import type { OperationInputs, OperationName, Session } from '../session.js';
import type { Workspace } from '../workspace.js';
import type { ServerClient } from './server-client.js';

const loadClient = () => import('./run-on-server.js');

/** These work on this machine's own files, wherever the data is. */
const LOCAL: readonly string[] = ['export', 'pin'];

/** The server's address among some sources, if there is one. It settles all the rest. */
function serverAmong(sources: readonly string[] = [], settings: Record<string, unknown>) {
  const address = sources.find(isServerAddress);
  if (address === undefined) return undefined;
  const set = Object.keys(settings).find((option) => settings[option]);
  if (sources.length === 1 && set === undefined) return serverAddress(address).href;
  const cause = set
    ? `A server has its own settings, so --${set} cannot go with its address.`
    : "A server's address cannot go with other sources.";
  throw new AskbookError('usage', cause, 'Give the address alone.');
}

/** A session that `connect` can point at an Askbook server, and back at data of its own. */
export function connectable(local: Session, workspace: Workspace): Session {
  const { env, options } = workspace;
  const server = new Lazy<ServerClient | false>();
  const open = async (address: string, run: RunOptions) =>
    (await loadClient()).openClient(address, env, options.once ?? false, run);
  const current = (run: RunOptions) =>
    server.get(async () => {
      const { as, today, model, timeoutSeconds } = options;
      const address = serverAmong(options.db, {
        as,
        today,
        model,
        'timeout-seconds': timeoutSeconds,
      });
      return address !== undefined && open(address, run);
    });
  const client = async () => (await server.peek()) || undefined;

  /** Gives the answer, unless the connection is now a server. The old one stays if the new fails. */
  async function connect(input: OperationInputs['connect'], run: RunOptions) {
    const { sources, project, today } = input;
    const address = serverAmong(sources, { project, today, as: input.as ?? options.as });
    const earlier = await client();
    if (earlier && address === earlier.user.link.address.href) return undefined;
    if (earlier && !sources?.length && project === undefined && today === undefined) {
      if (input.as === undefined) return undefined;
      throw new AskbookError(
        'usage',
        '--as previews local data alone.',
        'On a server, use %login.',
      );
    }
    const answer = address === undefined ? await local.run('connect', input, run) : undefined;
    if (answer && answer.status !== 'answered') return answer;
    void server.replace(address !== undefined && (await open(address, run)));
    // Results of local data are not sent to a server unasked; a server's may come here.
    for (const [name, table] of (answer && earlier?.results.entries()) ?? [])
      await local.bindResult(name, table).catch(() => undefined);
    await earlier?.user.link.close();
    return answer;
  }

  async function route(name: OperationName, input: object, run: RunOptions): Promise<Answer> {
    const sources = name === 'connect' && operations.connect.input.safeParse(input).data;
    const answer = sources ? await connect(sources, run) : undefined;
    if (answer) return answer;
    const remote = !LOCAL.includes(name) && (await current(run));
    if (!remote) return local.run(name, input, run);
    inputFor(operations[name], input);
    const started = performance.now();
    const call = { name, input: { ...input } };
    const found = await (await loadClient()).runOnServer(remote, workspace, call, run);
    const totalMs = Math.round(performance.now() - started);
    return { ...found, timings: { ...found.timings, totalMs } };
  }

  return {
    ...local,
    run: (name, input, run = {}) =>
      route(name, input, run).catch((error: unknown) => endedAnswer(error, run)),
    async bindResult(name, table) {
      const remote = await client();
      if (!remote) return local.bindResult(name, table);
      // Or a later local connection would read the variable's older rows.
      await local.unbindResult(name);
      await remote.bindResult(name, table);
    },
    async unbindResult(name) {
      (await client())?.results.drop(name);
      await local.unbindResult(name);
    },
    names: async () => (await client())?.names().catch(() => []) ?? local.names(),
    async close() {
      await (await client())?.user.link.close();
      await local.close();
    },
  };
}
