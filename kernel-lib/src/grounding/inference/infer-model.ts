import type { Catalog, CatalogTable } from '../../protocol/index.js';
import type { SemanticModel } from '../../semantic/index.js';
import { allowedMs } from '../patience.js';
import { buildCubes } from './build-cubes.js';
import { Evidence } from './evidence.js';
import { declaredLinks, findLinks } from './find-links.js';
import { isCode, presumeKeys } from './keys.js';
import {
  describeRelations,
  fieldsNamed,
  isTextual,
  type Field,
  type Relation,
} from './relation.js';
import { TimedQuery, type Query } from './timed-query.js';

export interface InferenceRequest {
  readonly catalog: Catalog;
  readonly tables: readonly CatalogTable[];
  /** Runs guarded SQL. Its signal fires when the query has had its share of the time. */
  readonly query: Query;
  readonly signal?: AbortSignal;
  /** For all queries together. What is not checked by then is left out. Default: 5 to 30 s. */
  readonly budgetMs?: number;
  readonly notify?: (notice: string) => void;
}

/** Proving that a key is unique reads all of it, which no join needs of a table this large. */
const MOST_ROWS_FOR_A_KEY = 20_000_000;

/** Models tables from their names, their declared keys and what their data bears out. */
export async function inferModel(request: InferenceRequest): Promise<SemanticModel> {
  const { catalog, budgetMs = usualBudget(request.tables.length) } = request;
  const relations = describeRelations(request.tables.filter(({ columns }) => columns.length > 0));
  const query = new TimedQuery(request.query, allowedMs(budgetMs, catalog), request.signal);
  const evidence = new Evidence(catalog, query);
  const bySize = relations.toSorted((a, b) => rowsOf(a) - rowsOf(b));

  query.allow(0.7);
  for (const relation of worthSampling(bySize)) await evidence.takeSample(relation);
  const nouns = new Set(relations.map(({ noun }) => noun));
  const keys = new Map(bySize.map((r) => [r, presumeKeys(r, nouns, evidence.samples.get(r))]));
  query.allow(1);
  const found = await findLinks(keys, evidence);

  query.allow(0.3);
  const primaryKeys = new Map<Relation, readonly Field[]>();
  for (const [relation, { primary }] of keys) {
    const isNeeded =
      relation.table.primaryKey.length > 0 || found.some((l) => l.parent === relation);
    if (primary.length === 0 || (!isNeeded && rowsOf(relation) > MOST_ROWS_FOR_A_KEY)) continue;
    const proof = await evidence.uniqueness(relation, primary);
    if (proof?.unique && proof.filled) primaryKeys.set(relation, primary);
  }
  if (query.missed > 0) {
    request.notify?.(
      `${query.missed} of the queries that look for keys and joins failed or ran out of time. ` +
        'What they would have checked is left out of the inferred model.',
    );
  }
  const declared = declaredLinks(relations);
  const { samples } = evidence;
  const cubes = buildCubes({ catalog, relations, primaryKeys, declared, found, samples });
  return { cubes: cubes.sort((a, b) => (a.name < b.name ? -1 : 1)) };
}

/** A table without declared keys takes about three queries, however small it is. */
function usualBudget(tables: number): number {
  return Math.min(Math.max(5000, 50 * tables), 30_000);
}

function rowsOf({ table }: Relation): number {
  return table.estimatedRows ?? 0;
}

/** Tables that lack a key, and tables that could be joined by a code that no name gives away. */
function worthSampling(relations: readonly Relation[]): Relation[] {
  const hasCode = (relation: Relation) =>
    relation.fields.some((field) => isCode(field) && !field.stem) ||
    fieldsNamed(relation, relation.table.primaryKey).some(isTextual) ||
    relation.fields.some((field) => isCode(field) && field.stem === relation.noun);
  const isOpen = ({ table, fields }: Relation) =>
    table.primaryKey.length === 0 || (table.foreignKeys.length === 0 && fields.some(isTextual));
  const [coded, open] = [relations.filter(hasCode), relations.filter(isOpen)];
  return relations.filter(
    (relation) =>
      relation.table.primaryKey.length === 0 ||
      (hasCode(relation) && open.some((other) => other !== relation)) ||
      (isOpen(relation) && coded.some((other) => other !== relation)),
  );
}
