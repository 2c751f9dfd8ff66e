import type { ReplyRequest } from './language-model.js';
import { endsInLoop } from './repetition.js';

type Shape = Pick<ReplyRequest, 'stop' | 'replyStart' | 'schema' | 'onText'>;

/** A shorter opening, such as a bracket, may rightly be followed by itself. */
const SHORTEST_ECHO = 4;

/** Builds a reply's text from a backend's pieces, and says when to stop asking for more. */
export class ReplyText {
  /** The words for the model to continue. A closing space is left off: tokens begin with theirs. */
  readonly opening: string;
  readonly #start: string;
  readonly #stops: readonly string[];
  readonly #onText: Shape['onText'];
  #written = '';
  #shown = 0;

  constructor({ stop = [], replyStart = '', schema, onText }: Shape) {
    // A schema decides both where the reply begins and where it ends.
    this.#start = schema ? '' : replyStart;
    this.#stops = schema ? [] : stop.filter(Boolean);
    this.opening = this.#start.replace(/ +$/, '');
    this.#onText = onText;
  }

  /** Takes the next piece, and returns the reason if the reply should end here. */
  add(piece: string): 'stop' | 'loop' | undefined {
    this.#written += piece;
    const trimmed = this.#written.trimStart();
    if (trimmed && this.opening.startsWith(trimmed)) return undefined;
    const { body, stopped } = this.#body();
    if (stopped) return 'stop';
    const settled = body.slice(0, body.length - this.#possibleStopLength(body));
    if (trimmed) this.#show(this.#start + settled);
    return endsInLoop(body) ? 'loop' : undefined;
  }

  /** The whole text. What was held back is shown now. */
  end(): string {
    const text = this.#start + this.#body().body;
    this.#show(text);
    return text;
  }

  #body(): { body: string; stopped: boolean } {
    const trimmed = this.#written.trimStart();
    // Some chat templates close the opening as a turn of its own, and the model says it again.
    const repeated = this.opening.length >= SHORTEST_ECHO && trimmed.startsWith(this.opening);
    const rest = repeated ? trimmed.slice(this.opening.length) : this.#written;
    const body = this.#start.endsWith(' ') ? rest.replace(/^ /, '') : rest;
    const stops = this.#stops.map((stop) => body.indexOf(stop)).filter((index) => index >= 0);
    return { body: body.slice(0, Math.min(body.length, ...stops)), stopped: stops.length > 0 };
  }

  #possibleStopLength(body: string): number {
    let length = Math.min(body.length, Math.max(0, ...this.#stops.map((stop) => stop.length)));
    while (length > 0 && !this.#stops.some((stop) => stop.startsWith(body.slice(-length))))
      length--;
    return length;
  }

  #show(text: string): void {
    if (text.length <= this.#shown) return;
    this.#onText?.(text.slice(this.#shown));
    this.#shown = text.length;
  }
}
