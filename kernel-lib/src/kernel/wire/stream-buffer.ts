import type { Header } from './message.js';

export interface Printed {
  readonly parent: Header;
  readonly name: 'stdout' | 'stderr';
  readonly text: string;
}

const FLUSH_MS = 50;
/** Jupyter's server drops output above 1,000 messages a second. */
const MOST_MESSAGES_PER_FLUSH = 20;

/** Gathers printed text into a few messages. */
export class StreamBuffer {
  #runs: Printed[] = [];
  #timer: NodeJS.Timeout | undefined;
  readonly #publish: (printed: Printed) => void;

  constructor(publish: (printed: Printed) => void) {
    this.#publish = publish;
  }

  add(printed: Printed): void {
    const last = this.#runs.at(-1);
    if (last && streamOf(last) === streamOf(printed)) {
      this.#runs[this.#runs.length - 1] = { ...last, text: last.text + printed.text };
    } else this.#runs.push(printed);
    this.#timer ??= setTimeout(() => this.flush(), FLUSH_MS);
  }

  flush(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const runs = this.#runs;
    this.#runs = [];
    (runs.length > MOST_MESSAGES_PER_FLUSH ? joinByStream(runs) : runs).forEach((run) =>
      this.#publish(run),
    );
  }
}

function streamOf({ parent, name }: Printed): string {
  return name + parent.msg_id;
}

/** Keeps each stream's own order, and gives up the order between them. */
function joinByStream(runs: readonly Printed[]): Printed[] {
  const joined = new Map<string, Printed>();
  for (const run of runs) {
    joined.set(streamOf(run), { ...run, text: (joined.get(streamOf(run))?.text ?? '') + run.text });
  }
  return [...joined.values()];
}
