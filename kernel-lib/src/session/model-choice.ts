import type { openModel } from '../models/index.js';
import { Lazy } from './lazy.js';
import type { Project } from './project.js';

type Opened = Awaited<ReturnType<typeof openModel>>;

/** Which language model the session uses: the one named, else the project's, else the best at hand. */
export class ModelChoice {
  readonly #opened = new Lazy<{ name: string | undefined; opened: Opened }>();

  constructor(
    private name: string | undefined,
    private readonly env: NodeJS.ProcessEnv,
  ) {}

  /** Throws if the name is malformed, so that a slip shows even when no model turns out to be needed. */
  async check(): Promise<void> {
    if (this.name) (await import('../models/index.js')).parseModelName(this.name);
  }

  async current(project: Project, signal?: AbortSignal): Promise<Opened> {
    const name = this.name || project.settings.model;
    const known = await this.#opened.peek();
    // A missing model is looked for again: its download may have ended.
    if (known && (!known.opened.model || known.name !== name)) await this.close();
    return (await this.#opened.get(() => this.#open(name, signal))).opened;
  }

  /** Keeps the current model when the named one cannot be had. */
  async choose(name: string, signal?: AbortSignal): Promise<Opened> {
    const chosen = await this.#open(name, signal);
    if (chosen.opened.model || name === 'none') {
      this.name = name;
      await (await this.#opened.replace(chosen))?.opened.model?.close();
    }
    return chosen.opened;
  }

  async close(): Promise<void> {
    await (await this.#opened.replace())?.opened.model?.close();
  }

  async #open(name: string | undefined, signal?: AbortSignal) {
    const { openModel } = await import('../models/index.js');
    return { name, opened: await openModel(name, { env: this.env, signal }) };
  }
}
