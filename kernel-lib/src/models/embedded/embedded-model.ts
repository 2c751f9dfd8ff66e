import type { PromptMessage } from '../../egress/index.js';
import type { ModelIdentity } from '../../protocol/index.js';
import { localPrompt, usableContext } from '../context-limit.js';
import type { LanguageModel, Reply, ReplyRequest } from '../language-model.js';
import { isSmall } from '../merit.js';
import { storeFolders } from '../store/folders.js';
import type { InstalledModel } from '../store/installed-models.js';
import { watchCall } from '../watch-call.js';
import type { Job } from './worker-messages.js';
import { WorkerProcess } from './worker-process.js';

/** A notebook left open gives its gigabytes back. Saved prefixes make the restart quick. */
const IDLE_MS = 30 * 60_000;

/** node-llama-cpp in a child process, started at the first call and again after a crash. */
export class EmbeddedModel implements LanguageModel {
  readonly identity: ModelIdentity;
  readonly contextTokens: number;
  readonly isSmall: boolean;
  readonly #file: string;
  readonly #env: NodeJS.ProcessEnv;
  readonly #closed = new AbortController();
  #worker?: WorkerProcess;
  #idleTimer?: NodeJS.Timeout;

  constructor(model: InstalledModel, env: NodeJS.ProcessEnv) {
    this.identity = { where: 'local', name: model.name };
    this.contextTokens = usableContext(model.trainedContext);
    this.isSmall = isSmall(model);
    this.#file = model.file;
    this.#env = env;
  }

  async reply({ messages, signal, onText, ...shape }: ReplyRequest): Promise<Reply> {
    const prompt = localPrompt(messages, this.contextTokens);
    return (await this.#run(
      { ...shape, kind: 'reply', messages: prompt },
      signal,
      onText,
    )) as Reply;
  }

  async readAhead(prefix: readonly PromptMessage[], signal?: AbortSignal): Promise<void> {
    await this.#run({ kind: 'read', messages: localPrompt(prefix, this.contextTokens) }, signal);
  }

  async close(): Promise<void> {
    this.#closed.abort();
    clearTimeout(this.#idleTimer);
    await this.#worker?.stop();
  }

  async #run(job: Job, cancel?: AbortSignal, onText?: ReplyRequest['onText']) {
    const signals = [cancel, this.#closed.signal];
    const onHang = (): void => void this.#worker?.stop();
    try {
      return await watchCall({ env: this.#env, signals, onHang }, (signal, alive) =>
        this.#runningWorker().run(job, signal, { alive, onText }),
      );
    } finally {
      clearTimeout(this.#idleTimer);
      this.#idleTimer = setTimeout(() => {
        if (this.#worker?.idle) void this.#worker.stop();
      }, IDLE_MS).unref();
    }
  }

  #runningWorker(): WorkerProcess {
    if (!this.#worker?.running) {
      const statesFolder = storeFolders(this.#env).states;
      const settings = { file: this.#file, contextTokens: this.contextTokens, statesFolder };
      this.#worker = new WorkerProcess(settings, this.#env);
    }
    return this.#worker;
  }
}
