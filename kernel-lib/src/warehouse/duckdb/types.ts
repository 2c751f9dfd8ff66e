import { DuckDBTypeId as Id } from '@duckdb/node-api';
import type { DuckDBType } from '@duckdb/node-api';
import { quoteName } from '../../protocol/index.js';
import type { ColumnType } from '../../protocol/index.js';

const COLUMN_TYPES: readonly (readonly [RegExp, ColumnType])[] = [
  [/\]$/, 'other'],
  [/^(U?(TINY|SMALL|BIG|HUGE)INT|U?INTEGER|FLOAT|DOUBLE|BIGNUM|DECIMAL\(.*)$/, 'number'],
  [/^(VARCHAR|UUID|ENUM)\b/, 'text'],
  [/^DATE$/, 'date'],
  [/^TIMESTAMP/, 'timestamp'],
  [/^BOOLEAN$/, 'boolean'],
];

export function columnType(nativeType: string): ColumnType {
  return COLUMN_TYPES.find(([pattern]) => pattern.test(nativeType))?.[1] ?? 'other';
}

/** The driver's own name for a type calls JSON, at any depth, VARCHAR. */
export function nativeTypeOf(type: DuckDBType): string {
  switch (type.typeId) {
    case Id.VARCHAR:
      return type.alias === 'JSON' ? 'JSON' : 'VARCHAR';
    case Id.LIST:
      return `${nativeTypeOf(type.valueType)}[]`;
    case Id.ARRAY:
      return `${nativeTypeOf(type.valueType)}[${type.length}]`;
    case Id.MAP:
      return `MAP(${nativeTypeOf(type.keyType)}, ${nativeTypeOf(type.valueType)})`;
    case Id.STRUCT: {
      const field = (name: string) => `${quoteName(name)} ${nativeTypeOf(type.typeForEntry(name))}`;
      const name = type.toString();
      return name.startsWith('STRUCT') ? `STRUCT(${type.entryNames.map(field).join(', ')})` : name;
    }
    default:
      return type.toString();
  }
}
