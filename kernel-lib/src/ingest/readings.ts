/** One way to read a column of text as a type. Its functions take and return SQL. */
export interface Reading {
  readonly kind: 'number' | 'date' | 'other';
  /** Where the same text can mean two things, the convention that this reading follows. */
  readonly convention?: Convention;
  /** What a value must look like. */
  readonly pattern: string;
  /** The typed value, or NULL where the text is not one. */
  cast(text: string): string;
  /** For fractions, whose type depends on their digits: the value as SQL would spell it. */
  numeral?(text: string): string;
}

export type Convention = 'decimal point' | 'decimal comma' | 'day first' | 'month first';

const cast = (type: string) => (text: string) => `TRY_CAST(${text} AS ${type})`;

// A leading zero or more than 15 digits marks an id, and a plus before many digits a phone number.
const WHOLE = String.raw`(-?(0|[1-9]\d{0,14})|\+(0|[1-9]\d{0,5}))`;
const EXPONENT = String.raw`[eE][+-]\d{1,3}`;

function fractional(convention: Convention, point: string, group: string): Reading[] {
  const plain = (text: string) => `replace(replace(${text}, '${group}', ''), '${point}', '.')`;
  const grouped = String.raw`[+-]?[1-9]\d{0,2}([${group}]\d{3}){1,4}`;
  const whole = `(${WHOLE}|${grouped})`;
  const anyWhole = String.raw`(${grouped}|[+-]?(0|[1-9]\d*)?)`;
  const fraction = String.raw`[${point}]\d+`;
  const scientific = String.raw`[+-]?\d([${point}]\d+[eE]\d{1,3}|(${fraction})?${EXPONENT})`;
  return [
    { kind: 'number', convention, pattern: whole, cast: (text) => cast('BIGINT')(plain(text)) },
    {
      kind: 'number',
      convention,
      pattern: `${whole}|${anyWhole}${fraction}|${scientific}|[+-]?(?i:inf|infinity)`,
      cast: (text) => cast('DOUBLE')(plain(text)),
      numeral: plain,
    },
  ];
}

const CLOCK = String.raw`\d{1,2}:\d{2}(:\d{2}(\.\d{1,6}0*)?)?`;
const YEAR_FIRST = String.raw`\d{4}[-/]\d{1,2}[-/]\d{1,2}`;
const YEAR_LAST = String.raw`\d{1,2}[-/.]\d{1,2}[-/.]\d{4}`;

function yearLast(convention: Convention, order: string): Reading[] {
  const parse = (text: string, times: readonly string[]) =>
    `try_strptime(translate(${text}, '-.', '//'), [${times.map((time) => `'${order}${time}'`).join()}])`;
  const times = ['', ' %H:%M', ' %H:%M:%S', ' %I:%M %p', ' %I:%M:%S %p'];
  return [
    { kind: 'date', convention, pattern: YEAR_LAST, cast: (text) => `${parse(text, [''])}::DATE` },
    {
      kind: 'date',
      convention,
      pattern: String.raw`${YEAR_LAST}( \d{1,2}:\d{2}(:\d{2})?( [AaPp][Mm])?)?`,
      cast: (text) => parse(text, times),
    },
  ];
}

/** In order of preference: the first that fits every value is the column's type. */
export const READINGS: readonly Reading[] = [
  { kind: 'number', pattern: WHOLE, cast: cast('BIGINT') },
  ...fractional('decimal point', '.', ','),
  ...fractional('decimal comma', ',', '.'),
  { kind: 'other', pattern: '(?i:true|false)', cast: cast('BOOLEAN') },
  { kind: 'date', pattern: YEAR_FIRST, cast: cast('DATE') },
  { kind: 'date', pattern: `${YEAR_FIRST}([T ]${CLOCK})?`, cast: cast('TIMESTAMP') },
  {
    kind: 'date',
    pattern: String.raw`${YEAR_FIRST}[T ]\d{2}:\d{2}:\d{2}\.\d{1,9}|${YEAR_FIRST}([T ]${CLOCK})?`,
    cast: cast('TIMESTAMP_NS'),
  },
  {
    kind: 'date',
    pattern: String.raw`${YEAR_FIRST}[T ]${CLOCK}(Z| UTC|[+-]\d{2}(:?\d{2})?)`,
    cast: cast('TIMESTAMPTZ'),
  },
  ...yearLast('day first', '%d/%m/%Y'),
  ...yearLast('month first', '%m/%d/%Y'),
  {
    kind: 'date',
    pattern: String.raw`\d{1,2}[- ][A-Za-z]{3,9}[- ]\d{4}|[A-Za-z]{3,9} \d{1,2},? \d{4}`,
    cast: (text) =>
      `try_strptime(translate(${text}, '-,', ' '), ['%d %b %Y', '%d %B %Y', '%b %d %Y', '%B %d %Y'])::DATE`,
  },
  { kind: 'other', pattern: String.raw`\d{2}:\d{2}:\d{2}(\.\d{1,6})?`, cast: cast('TIME') },
];

/** What people and programs write for "no value". In a column of text they stay as written. */
const MISSING = `('', 'NA', 'N/A', 'n/a', '#N/A', 'NaN', 'nan', 'NULL', 'null', 'None', '-', '\\N')`;

export const isMissing = (text: string) => `coalesce(${text} IN ${MISSING}, true)`;

export function fits(reading: Reading, text: string): string {
  const matches = `regexp_full_match(${text}, '${reading.pattern}')`;
  // Any numeral casts, but a date can be the 31st of February.
  return reading.kind === 'number' ? matches : `(${matches} AND ${reading.cast(text)} IS NOT NULL)`;
}

/** A looser test than `fits`, to try on a sample without asking the database. */
export function countMatches({ pattern }: Reading, values: readonly string[]): number {
  const whole = new RegExp(`^(?:${pattern.replaceAll('?i:', '?:')})$`, 'i');
  return values.filter((value) => whole.test(value)).length;
}
