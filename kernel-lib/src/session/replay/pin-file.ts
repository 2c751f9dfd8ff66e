import { join } from 'node:path';
import { canonical, pinKey, pinSchema, type Pin } from '../../agent/index.js';
import { isDiskFull } from '../../disk/index.js';
import { AskbookError } from '../../protocol/index.js';
import { ListFile } from '../files/list-file.js';

const FILE = 'askbook.pins.yaml';
const HEADING = `# The queries behind the questions in this folder's notebooks. Commit it with them.
# A rerun executes these, with no model. To change one, ask again with %ask --fresh.
`;

/** Follow-ups sort right after what they follow. */
const sortKey = ({ data, after = [], question, checksum = '', generate }: Pin) =>
  [data, ...after, question, '', checksum, generate ?? ''].join('\0');

/** One file serves a folder, so that a notebook keeps its pins under any name. */
export class PinFile {
  readonly #file: ListFile<Pin>;
  #known: { pins: readonly Pin[]; byKey: ReadonlyMap<string, Pin> } | undefined;
  readonly #keys = new WeakMap<Pin, string>();

  constructor(folder: string) {
    this.#file = new ListFile(join(folder, FILE), {
      key: 'pins',
      heading: HEADING,
      entry: pinSchema,
    });
  }

  async byKey(): Promise<ReadonlyMap<string, Pin>> {
    const pins = await this.#file.entries();
    if (this.#known?.pins === pins) return this.#known.byKey;
    const byKey = new Map<string, Pin>();
    for (const pin of pins) {
      // A merge that kept both sides leaves two.
      if (byKey.has(this.#keyOf(pin)))
        throw new AskbookError(
          'bad-project',
          `${this.#file.path} has two pins for “${pin.question}”.`,
          'Remove one of them.',
        );
      byKey.set(this.#keyOf(pin), pin);
    }
    this.#known = { pins, byKey };
    return byKey;
  }

  /** Sets the pin under a key, or removes it. Gives a notice if the file cannot be written. */
  async save(key: string, pin: Pin | undefined): Promise<string[]> {
    try {
      await this.#file.edit((pins) => Promise.resolve(this.#editFor(pins, key, pin)));
      return [];
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (error instanceof AskbookError) return [`This answer is not pinned. ${error.message}`];
      if (code === undefined) throw error;
      const [why, remedy] = isDiskFull(error)
        ? ['the disk is full', 'Free some space']
        : [code, 'Mend that'];
      return [
        `This answer is not pinned, because ${FILE} cannot be written in the notebook's folder (${why}). ${remedy} and ask again, or a rerun may answer differently.`,
      ];
    }
  }

  #editFor(pins: readonly Pin[], key: string, pin: Pin | undefined) {
    const at = pins.findIndex((each) => this.#keyOf(each) === key);
    if (at >= 0)
      return canonical(pins[at]) === canonical(pin)
        ? undefined
        : { at, replaces: true, entry: pin };
    if (!pin) return undefined;
    const next = pins.findIndex((each) => sortKey(each) > sortKey(pin));
    return { at: next < 0 ? pins.length : next, replaces: false, entry: pin };
  }

  #keyOf(pin: Pin): string {
    const key = this.#keys.get(pin) ?? pinKey(pin);
    this.#keys.set(pin, key);
    return key;
  }
}
