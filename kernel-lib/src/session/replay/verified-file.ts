import { join } from 'node:path';
import { VerifiedIndex, verifiedSchema, type VerifiedQuery } from '../../agent/index.js';
import { ListFile } from '../files/list-file.js';

const HEADING = `# Queries that someone has checked. They answer their questions first, as anchor numbers.
`;

/** A project's verified.yaml. */
export class VerifiedFile extends ListFile<VerifiedQuery> {
  #index = new VerifiedIndex([]);
  #isHidden: ((query: VerifiedQuery) => boolean) | undefined;

  constructor(folder: string) {
    super(join(folder, 'verified.yaml'), {
      key: 'verified',
      heading: HEADING,
      entry: verifiedSchema,
    });
  }

  /** Keeps these queries from answering, until the next call. */
  hide(test: (query: VerifiedQuery) => boolean): void {
    this.#isHidden = test;
  }

  async index(): Promise<VerifiedIndex> {
    const queries = await this.entries();
    const shown = queries.filter((query) => !this.#isHidden?.(query));
    if (shown.length < queries.length) return new VerifiedIndex(shown);
    if (queries !== this.#index.queries) this.#index = new VerifiedIndex(queries);
    return this.#index;
  }
}
