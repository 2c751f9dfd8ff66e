import { literalPattern } from '../protocol/index.js';
import type { Content } from './wire/message.js';

interface Entry {
  readonly line: number;
  readonly input: string;
  readonly output: string | null;
}

/** History is not stored, so there is only ever this session. */
const SESSION = 1;

/** The cells that this kernel has run. */
export class History {
  readonly #entries: Entry[] = [];

  add(entry: Entry): void {
    this.#entries.push(entry);
  }

  answer(request: Content): unknown[] {
    return this.#select(request).map(({ line, input, output }) => [
      SESSION,
      line,
      request.output === true ? [input, output] : input,
    ]);
  }

  #select({
    hist_access_type: access,
    session,
    start,
    stop,
    n,
    pattern,
    unique,
  }: Content): Entry[] {
    if (access === 'range') {
      if (session && session !== SESSION) return [];
      const [first, end] = [Number(start ?? 0), Number(stop ?? 0) || Infinity];
      return this.#entries.filter(({ line }) => line >= first && line < end);
    }
    const glob = toRegExp(access === 'search' && typeof pattern === 'string' ? pattern : '*');
    let found = this.#entries.filter(({ input }) => glob.test(input));
    if (unique === true) {
      const latest = new Map(found.map((entry) => [entry.input, entry]));
      found = found.filter((entry) => latest.get(entry.input) === entry);
    }
    return typeof n === 'number' ? found.slice(Math.max(0, found.length - n)) : found;
  }
}

function toRegExp(glob: string): RegExp {
  const pieces = glob.split(/\*+/).map((piece) => piece.split('?').map(literalPattern).join('.'));
  return new RegExp(`^${pieces.join('.*')}$`, 'su');
}
