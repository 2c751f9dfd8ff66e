import { join } from 'node:path';
import { VerifiedIndex, verifiedSchema, type VerifiedQuery } from '../../agent/index.js';
import { ListFile } from './list-file.js';

const HEADING = `# Queries that someone has checked. They answer their questions first, as anchor numbers.
`;

/** A project's verified.yaml. */
export class VerifiedFile extends ListFile<VerifiedQuery> {
  #index = new VerifiedIndex([]);

  constructor(folder: string) {
    super(join(folder, 'verified.yaml'), {
      key: 'verified',
      heading: HEADING,
      entry: verifiedSchema,
    });
  }

  async index(): Promise<VerifiedIndex> {
    const queries = await this.entries();
    if (queries !== this.#index.queries) this.#index = new VerifiedIndex(queries);
    return this.#index;
  }
}
