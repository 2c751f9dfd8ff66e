import { splitName } from '../../../protocol/index.js';
import { cubeTable, findCube } from '../../../semantic/index.js';
import type { Dimension, SemanticModel } from '../../../semantic/index.js';
import { dimensionAt } from '../../resolver/draft.js';
import type { Subject } from './facts.js';

const KEY = /^(id|key|fk|no|nbr|num|number|sku)$/;
const NAMES_A_ROW = /^(uid|uuid|guid|pk|token|hash|isbn|url|\w+num)$/;
/** Their keys stand for people, or for single rows. */
const NO_GROUP =
  /^(user|customer|client|member|person|patient|student|employee|visitor|subscriber|buyer|account|device|session|order|transaction|invoice|phone|card)$/;
const CODE = /^(code|version|build|release|type|tier|class|category|group|zone|status|flag)$/;
const QUANTITY =
  /^(amount|price|cost|total|revenue|sale|quantity|qty|count|unit|item|number|num|n|value|score|rating|rank|rate|percent|pct|discount|age|size|length|weight|duration|latency|delay|distance|height|width|ms|sec|second|minute|byte|year|quarter|month|week|weekday|day|date|time)$/;
const OUTCOME = /^(status|outcome|result)$/;
const HAPPENED =
  /^(crash(ed)?|fail(ed|ure)?|error|timeout|success(ful)?|succeeded|cancell?ed|refunded|returned|converted|churned|completed|delivered|shipped|paid|resolved|closed)$/;
const MISHAP = /^(error|failure|reason|stage)$/;

/** A `code` is a key or a number, and a `numeral` a whole number whose name says nothing. */
export function kindOf(
  dimension: Dimension,
  { context }: Subject,
): 'label' | 'code' | 'numeral' | undefined {
  const { model, catalog } = context;
  const words = splitName(dimension.name);
  const last = words.at(-1) ?? '';
  if (dimension.type === 'time' || NAMES_A_ROW.test(last)) return undefined;
  if (KEY.test(last)) {
    const isGroup = (words.length > 1 || last === 'sku') && !NO_GROUP.test(words.at(-2) ?? '');
    return isGroup && !dimension.primaryKey && !hasName(dimension, model) ? 'code' : undefined;
  }
  if (dimension.type !== 'number') return 'label';
  if (CODE.test(last)) return 'code';
  const cube = findCube(model, dimension.cube);
  const columns = cube && cubeTable(cube, catalog)?.columns;
  const isWhole = /int/i.test(
    columns?.find(({ name }) => name === dimension.column)?.nativeType ?? '',
  );
  const isMeasured =
    dimension.unit !== undefined ||
    words.some((word) => QUANTITY.test(word)) ||
    cube?.measures.some(({ sql }) => sql && mentions(sql, dimension));
  return isWhole && !isMeasured && !dimension.primaryKey ? 'numeral' : undefined;
}

/** With more values than this in so many rows, a dimension names rows rather than groups them. */
export function mostValues(dimension: Dimension, subject: Subject, rows: number): number {
  const limits = {
    label: Math.max(50, rows / 2),
    code: rows / 10,
    numeral: Math.min(100, rows / 10),
  };
  return limits[kindOf(dimension, subject) ?? 'label'];
}

const mentions = (sql: string, { column, name }: Dimension) =>
  sql.split(/[^\p{L}\p{N}_]+/u).includes(column ?? name);

/** The name that a key leads to says the same, and reads better. */
function hasName(key: Dimension, model: SemanticModel): boolean {
  return (findCube(model, key.cube)?.joins ?? []).some(
    ({ to, sql, relationship }) =>
      relationship !== 'one_to_many' &&
      mentions(sql, key) &&
      dimensionAt(model, findCube(model, to)?.labelDimension) !== undefined,
  );
}

/** True for a parent's key that `other` is joined to, and so holds the same values. */
export function repeatsKey(key: Dimension, other: Dimension, model: SemanticModel): boolean {
  const joins = key.primaryKey ? findCube(model, other.cube)?.joins : undefined;
  return (joins ?? []).some(
    ({ to, sql, relationship }) =>
      to === key.cube &&
      relationship !== 'one_to_many' &&
      !other.primaryKey &&
      other.title === key.title &&
      mentions(sql, other),
  );
}

/**
 * What became of a row does not say why there are more rows: recent orders are pending, and an
 * outage turns successes into errors. `blank` is the share of rows without a value, and is nil for
 * the reasons in a table of returns.
 */
export function isAftermath({ name, type }: Dimension, blank: number): boolean {
  if (type !== 'string' && HAPPENED.test(splitName(name).at(-1) ?? '')) return true;
  return splitName(name).some((word) => OUTCOME.test(word) || (MISHAP.test(word) && blank > 0.02));
}
