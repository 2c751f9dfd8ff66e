import { DuckDBTypeId as Id, type DuckDBType } from '@duckdb/node-api';
import type { Cell } from '../../protocol/index.js';

const WHOLE_NUMBERS = [Id.BIGINT, Id.INTEGER, Id.HUGEINT, Id.SMALLINT, Id.TINYINT];
const PLAIN_TEXTS = new Map([
  [Id.DATE, /^\d{4}-\d\d-\d\d$/],
  [Id.TIMESTAMP, /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d{1,6})?$/],
]);
const DURATION = /^P(?:(.+)Y)?(?:([^T]+)M)?(?:(.+)D)?(?:T(?:(.+)H)?(?:(.+)M)?(?:(.+)S)?)?$/;
const UNITS = ['years', 'months', 'days', 'hours', 'minutes', 'seconds'];

/** Rewrites a cell as the JSON that DuckDB reads back as the same value. */
export function encode(cell: Cell, type: DuckDBType | undefined): Cell {
  if (cell === null || !type || type.alias === 'JSON') return cell;
  if (typeof cell === 'object') {
    const entries = Object.entries(cell).map(
      ([key, value], index) => [key, encode(value, memberType(type, key, index))] as const,
    );
    return Array.isArray(cell) ? entries.map(([, value]) => value) : Object.fromEntries(entries);
  }
  // As text, a number reaches a decimal column without passing through a double.
  const text = String(cell);
  if (type.typeId === Id.INTERVAL) {
    const counts = DURATION.exec(text);
    return counts
      ? UNITS.map((unit, index) => `${counts[index + 1] ?? 0} ${unit}`).join(' ')
      : text;
  }
  return /^(DATE|TIMESTAMP)/.test(Id[type.typeId]) ? text.replace(/^\+/, '') : text;
}

function memberType(type: DuckDBType, key: string, index: number): DuckDBType | undefined {
  if ('valueType' in type) return type.valueType;
  if (type.typeId === Id.UNION) return type.memberTypeForTag(key);
  if (type.typeId !== Id.STRUCT) return undefined;
  return type.entryTypes[type.entryNames.includes(key) ? type.entryNames.indexOf(key) : index];
}

/** True for a cell that needs neither rewriting nor reading back: its type keeps it or refuses it. */
export function isPlain(cell: Cell, { typeId, alias }: DuckDBType): boolean {
  if (cell === null) return true;
  if (typeof cell === 'boolean') return typeId === Id.BOOLEAN;
  if (typeof cell === 'number')
    return typeId === Id.DOUBLE || (Number.isSafeInteger(cell) && WHOLE_NUMBERS.includes(typeId));
  if (typeof cell !== 'string') return false;
  return typeId === Id.VARCHAR ? !alias : (PLAIN_TEXTS.get(typeId)?.test(cell) ?? false);
}
