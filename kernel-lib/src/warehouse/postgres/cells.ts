import pg from 'pg';
import type { Cell } from '../../protocol/index.js';
import { doubleCell, exactCell, jsonCell } from '../number-cells.js';
import { isoDuration, isoOffset, isoYear, offsetSeconds } from '../time-cells.js';
import type { PgType, Types } from './types.js';

type Decoder = (text: string) => Cell;
type Nested = string | null | Nested[];

export interface Dictionary {
  readonly types: Types;
  /** Digits after the point in a money value, which the server's locale decides. */
  readonly moneyScale: number;
}

const TEXT_ARRAY = 1009;
const ZONE = /[+-]\d\d(:\d\d){0,2}$/;
const RECORD_FIELD = /[(,](?:"((?:[^"\\]|""|\\.)*)"|([^,)]*))/gs;

const withIsoOffset = (text: string) =>
  text.replace(ZONE, (zone) => isoOffset(offsetSeconds(zone)));

/** From `2024-01-02 03:04:05 BC` and the like. `infinity` stays as it is. */
function moment(text: string): string {
  const iso = text.replace(/ BC$/, '').replace(' ', 'T');
  return iso.replace(/^\d+/, (year) =>
    isoYear(text.endsWith('BC') ? 1 - Number(year) : Number(year)),
  );
}

/** From `1 year -2 mons +3 days -04:05:06.7`. */
function interval(text: string): string {
  if (text.endsWith('infinity')) return text;
  const count = (unit: RegExp) => Number(unit.exec(text)?.[1] ?? 0);
  const [, sign, hours = '0', minutes = '0', seconds = '0', fraction = ''] =
    /(-?)(\d+):(\d\d):(\d\d)\.?(\d*)/.exec(text) ?? [];
  const whole = (BigInt(hours) * 60n + BigInt(minutes)) * 60n + BigInt(seconds);
  const micros = whole * 1_000_000n + BigInt(fraction.padEnd(6, '0'));
  return isoDuration({
    months: count(/(-?\d+) year/) * 12 + count(/(-?\d+) mon/),
    days: count(/(-?\d+) day/),
    micros: sign ? -micros : micros,
  });
}

/** From `-$1,234.50` or `(1.234,50 €)`: in every locale the digits are the same. */
function money(text: string, scale: number): Cell {
  const digits = text.replace(/\D/g, '').padStart(scale + 1, '0');
  const point = digits.length - scale;
  const numeral = digits.slice(0, point) + (scale > 0 ? `.${digits.slice(point)}` : '');
  return exactCell((/[-(−]/.test(text) ? '-' : '') + numeral);
}

function array(item: Decoder): Decoder {
  const parse = pg.types.getTypeParser(TEXT_ARRAY as never) as (text: string) => Nested;
  const convert = (node: Nested): Cell =>
    typeof node === 'string' ? item(node) : node && node.map(convert);
  return (text) => convert(parse(text));
}

function record(fields: NonNullable<PgType['fields']>, dictionary: Dictionary): Decoder {
  const decoders = fields.map(({ type }) => decoderFor(type, dictionary));
  return (text) => {
    const values = Array.from(
      text.matchAll(RECORD_FIELD),
      ([, quoted, bare]) => quoted?.replace(/["\\](.)/gs, '$1') ?? (bare || null),
    );
    return Object.fromEntries(
      fields.map(({ name }, at) => [name, decoders[at]?.(values[at] ?? null) ?? null]),
    );
  };
}

function presentDecoder(oid: number, dictionary: Dictionary): Decoder {
  const type = dictionary.types.get(oid);
  switch (type?.output) {
    case 'boolout':
      return (text) => text === 't';
    case 'int2out':
    case 'int4out':
    case 'oidout':
      return Number;
    case 'int8out':
    case 'numeric_out':
      return exactCell;
    case 'float4out':
    case 'float8out':
      return (text) => doubleCell(Number(text));
    case 'cash_out':
      return (text) => money(text, dictionary.moneyScale);
    case 'date_out':
    case 'timestamp_out':
      return moment;
    case 'timestamptz_out':
      return (text) => withIsoOffset(moment(text));
    case 'timetz_out':
      return withIsoOffset;
    case 'interval_out':
      return interval;
    case 'json_out':
    case 'jsonb_out':
      return jsonCell;
    case 'array_out':
      return type.element ? array(presentDecoder(type.element, dictionary)) : String;
    case 'record_out':
      return type.fields ? record(type.fields, dictionary) : String;
    default:
      return String;
  }
}

/** Turns the server's text for one type into cells. The driver's own parsers round and shift it. */
export function decoderFor(oid: number, dictionary: Dictionary): (text: string | null) => Cell {
  const decode = presentDecoder(oid, dictionary);
  return (text) => (text === null ? null : decode(text));
}
