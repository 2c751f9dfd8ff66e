import { tooDeep } from '../passes/limit-size.js';
import { keyAt, spell, valueStart, type Piece, type Rule } from './pieces.js';

const ZONED = 'timestamp(6) with time zone';

/** Names of types that Trino lacks. It has no decimal without a scale, so `numeric` is a double. */
const TYPES = new Map([
  ['text', 'varchar'],
  ['float8', 'double'],
  ['float', 'double'],
  ['float4', 'real'],
  ['numeric', 'double'],
  ['int2', 'smallint'],
  ['int4', 'integer'],
  ['int8', 'bigint'],
  ['bool', 'boolean'],
  ['bytea', 'varbinary'],
  ['jsonb', 'json'],
  ['timestamptz', ZONED],
]);

/** The type whose name starts at `at`, in Trino's words, and the place of its last piece. */
function typeAt(pieces: readonly Piece[], at: number): { type: string; to: number } {
  const name = keyAt(pieces, at);
  const hasSize = keyAt(pieces, at + 1) === '(';
  let to = hasSize || keyAt(pieces, at + 1) === 'precision' ? at + 1 : at;
  if (/^with(out)?$/.test(keyAt(pieces, to + 1)) && keyAt(pieces, to + 3) === 'zone') to += 3;
  const own = name === 'numeric' && hasSize ? `decimal${spell(pieces, to, to)}` : TYPES.get(name);
  return { type: own ?? spell(pieces, at, to), to };
}

export const inSessionZone = (sql: string) => `at_timezone(${sql}, current_timezone())`;

const doubleColon: Rule = (pieces, at) => {
  if (at === 0 || keyAt(pieces, at + 1) !== ':' || pieces[at + 2]?.kind !== 'word')
    return undefined;
  const { type, to } = typeAt(pieces, at + 2);
  const from = Math.max(0, valueStart(pieces, at - 1));
  const value = spell(pieces, from, at - 1);
  // Each cast of a chain copies those before it.
  if (/^(\w+\(){100}/.test(value)) throw tooDeep('100 brackets');
  if (type === 'double' && /^\d+$/.test(value)) return { from, to, text: `${value}e0` };
  // Trino would make a JSON string of a text, where the others parse it.
  if (type === 'json') return { from, to, text: `json_parse(${value})` };
  const text = `CAST(${value} AS ${type})`;
  return { from, to, text: type === ZONED ? inSessionZone(text) : text };
};

const castTarget: Rule = (pieces, at, opener) => {
  if (!/^(try_)?cast$/.test(opener) || !TYPES.has(keyAt(pieces, at + 1))) return undefined;
  const { type, to } = typeAt(pieces, at + 1);
  return { from: at + 1, to, text: type };
};

const ISO_TIME = /^'(\d{4}-\d\d-\d\d)([T ])([\d:.]+)(?:(Z)|([+-]\d\d):?(\d\d)?)?'$/;

const timestamp: Rule = (pieces, at, opener) => {
  const literal = pieces[at + 1];
  if (literal?.kind !== 'string') return undefined;
  const isZoned = keyAt(pieces, at) === 'timestamptz';
  const [, day = '', separator, time = '', utc, hours, minutes = '00'] =
    ISO_TIME.exec(literal.text) ?? [];
  if (!isZoned && separator !== 'T') return undefined;
  const zone = utc ? ' UTC' : hours ? ` ${hours}:${minutes}` : '';
  const text = `TIMESTAMP ${day ? `'${day} ${time}${zone}'` : literal.text}`;
  // A value that is only shown keeps its offset, which tells the two of a repeated hour apart.
  const isItem =
    /^(select|,)$/.test(keyAt(pieces, at - 1)) && /^(,|as|from|)$/.test(keyAt(pieces, at + 2));
  const isShown = isItem && opener === '' && zone !== '';
  return { from: at, to: at + 1, text: isZoned && !isShown ? inSessionZone(text) : text };
};

const UNIT = /^(year|quarter|month|week|day|hour|minute|second)s?$/;
const MULTIPLES = new Map<string, readonly [number, string]>([
  ['week', [7, 'day']],
  ['quarter', [3, 'month']],
]);

/** `INTERVAL '3 days'`, `INTERVAL 3 DAY` and `INTERVAL '1' WEEK`. */
const interval: Rule = (pieces, at) => {
  const amount = pieces[at + 1];
  const [, count, inside] =
    /^'?\s*(-?\d+)\s*([a-z]*)\s*'?$/.exec(amount?.text.toLowerCase() ?? '') ?? [];
  const written = inside || keyAt(pieces, at + 2);
  const unit = UNIT.exec(written)?.[1];
  if (!count || !unit) return undefined;
  const [times, own] = MULTIPLES.get(unit) ?? [1, unit];
  if (!inside && amount?.kind === 'string' && own === written) return undefined;
  const text = `INTERVAL '${times * Number(count)}' ${own.toUpperCase()}`;
  return { from: at, to: inside ? at + 1 : at + 2, text };
};

export const TYPE_RULES: readonly (readonly [string, Rule])[] = [
  [':', doubleColon],
  ['as', castTarget],
  ['timestamp', timestamp],
  ['timestamptz', timestamp],
  ['interval', interval],
];
