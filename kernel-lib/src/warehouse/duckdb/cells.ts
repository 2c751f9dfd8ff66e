import { DuckDBTypeId as Id } from '@duckdb/node-api';
import type * as Duck from '@duckdb/node-api';
import type { Cell } from '../../protocol/index.js';
import { doubleCell, exactCell, floatCell, integerCell, jsonCell } from '../number-cells.js';
import { isoDate, isoDuration, isoOffset, isoTime, isoTimestamp } from '../time-cells.js';

type Decoder = (value: Duck.DuckDBValue) => Cell;
type Offsets = (seconds: number) => number;

const INFINITE_TICKS = 2n ** 63n - 1n;

/** Turns the driver's values of one type into cells. Its own converters round and shift them. */
export function decoderFor(type: Duck.DuckDBType, offsets: Offsets): Decoder {
  const decode = presentDecoder(type, offsets) as Decoder;
  return (value) => (value === null ? null : decode(value));
}

function timestamp(ticks: bigint, nanosPerTick: bigint, offsets?: Offsets): string {
  if (ticks >= INFINITE_TICKS) return 'infinity';
  if (ticks <= -INFINITE_TICKS) return '-infinity';
  return isoTimestamp(ticks * nanosPerTick, offsets);
}

const hex = ({ bytes }: Duck.DuckDBBlobValue) => `\\x${Buffer.from(bytes).toString('hex')}`;

function presentDecoder(type: Duck.DuckDBType, offsets: Offsets): (value: never) => Cell {
  const inner = (innerType: Duck.DuckDBType) => decoderFor(innerType, offsets);
  switch (type.typeId) {
    case Id.VARCHAR:
      return type.alias === 'JSON' ? jsonCell : String;
    case Id.FLOAT:
      return floatCell;
    case Id.DECIMAL:
      return (value: Duck.DuckDBDecimalValue) => exactCell(value.toString());
    case Id.DATE:
      return ({ days, isFinite }: Duck.DuckDBDateValue) =>
        isFinite ? isoDate(days) : `${days < 0 ? '-' : ''}infinity`;
    case Id.TIMESTAMP_S:
      return ({ seconds }: Duck.DuckDBTimestampSecondsValue) => timestamp(seconds, 1_000_000_000n);
    case Id.TIMESTAMP_MS:
      return ({ millis }: Duck.DuckDBTimestampMillisecondsValue) => timestamp(millis, 1_000_000n);
    case Id.TIMESTAMP:
      return ({ micros }: Duck.DuckDBTimestampValue) => timestamp(micros, 1000n);
    case Id.TIMESTAMP_NS:
      return ({ nanos }: Duck.DuckDBTimestampNanosecondsValue) => timestamp(nanos, 1n);
    case Id.TIMESTAMP_TZ:
      return ({ micros }: Duck.DuckDBTimestampTZValue) => timestamp(micros, 1000n, offsets);
    case Id.TIMESTAMP_TZ_NS:
      return ({ nanos }: Duck.DuckDBTimestampTZNanosecondsValue) => timestamp(nanos, 1n, offsets);
    case Id.TIME_TZ:
      return ({ micros, offset }: Duck.DuckDBTimeTZValue) =>
        isoTime(micros * 1000n) + isoOffset(offset);
    case Id.INTERVAL:
      return isoDuration;
    case Id.BLOB:
    case Id.GEOMETRY:
      return hex;
    case Id.LIST:
    case Id.ARRAY: {
      const item = inner(type.valueType);
      return ({ items }: Duck.DuckDBListValue) => items.map(item);
    }
    case Id.STRUCT: {
      const fields = type.entryTypes.map(inner);
      return (value: Duck.DuckDBStructValue | Duck.DuckDBTupleValue) =>
        'items' in value
          ? fields.map((field, index) => field(value.items[index] ?? null))
          : Object.fromEntries(
              type.entryNames.map((name, index) => [
                name,
                fields[index]?.(value.entries[name] ?? null) ?? null,
              ]),
            );
    }
    case Id.MAP: {
      const [key, item] = [inner(type.keyType), inner(type.valueType)];
      const label = (cell: Cell) => (typeof cell === 'string' ? cell : JSON.stringify(cell));
      return ({ entries }: Duck.DuckDBMapValue) =>
        Object.fromEntries(entries.map((entry) => [label(key(entry.key)), item(entry.value)]));
    }
    case Id.UNION:
      return ({ tag, value }: Duck.DuckDBUnionValue) => ({
        [tag]: inner(type.memberTypeForTag(tag))(value),
      });
    case Id.VARIANT:
      return (variant: Duck.DuckDBVariantValue) =>
        variant.type ? inner(variant.type)(variant.value) : plain(variant.value);
    default:
      return plain;
  }
}

function plain(value: Duck.DuckDBValue): Cell {
  if (typeof value === 'number') return doubleCell(value);
  if (typeof value === 'bigint') return integerCell(value);
  return value === null || typeof value === 'boolean' ? value : value.toString();
}
