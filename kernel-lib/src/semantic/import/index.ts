import type { Catalog } from '../../protocol/index.js';
import type { SemanticModel } from '../model.js';
import type { Omission } from './omissions.js';

export interface Imported {
  readonly model: SemanticModel;
  readonly omissions: readonly Omission[];
}

/**
 * Translates dbt and Open Semantic Interchange files. The catalog, if there is one, supplies the
 * tables' names and the types of columns.
 */
export async function importModel(paths: readonly string[], catalog?: Catalog): Promise<Imported> {
  return (await import('./translate.js')).translate(paths, catalog);
}
