import type { Profile } from './profile-columns.js';
import { isMissing } from './readings.js';
import { selectRow, shown } from './scratch.js';
import type { Load } from './scratch.js';

const VERSION_NAME = /(?<![a-z])(version|ver|release|build|revision|firmware)s?[^a-z]*$/i;
const VERSION = String.raw`\d{1,2}(\.(\d|[1-9]\d))?`;
// More than a double holds: 16 digits before the point, or 18 significant ones.
const TOO_PRECISE = String.raw`^ *[+-]?\d{16}|[1-9]([.,]?\d){16,}[.,]?[1-9]0* *$`;

/** The type for a column of fractions, or none where it has to stay text. `numeral` is their SQL. */
export async function fractionType(
  load: Load,
  rows: string,
  profile: Profile,
  numeral: string,
): Promise<string | undefined> {
  const { name, raw, text } = profile;
  const values = `${rows} WHERE NOT ${isMissing(text)}`;
  if (await holdsVersions(load, values, profile)) {
    load.note(
      `the column ${shown(name)} is kept as text, as it may hold versions: 1.10 is not 1.1.`,
    );
    return undefined;
  }
  const tooPrecise = await selectRow(
    load,
    `SELECT 1 FROM ${rows} WHERE strlen(${raw}) > 15 AND regexp_matches(${raw}, '${TOO_PRECISE}') LIMIT 1`,
  );
  if (tooPrecise.length === 0) return 'DOUBLE';
  const [whole = 0, places = 0, onlyDigits] = await selectRow<number>(
    load,
    `SELECT max(strlen(ltrim(split_part(v, '.', 1), '+-')))::INT, max(strlen(split_part(v, '.', 2)))::INT,
       bool_and(NOT regexp_matches(v, '(?i)[a-z]'))::INT
     FROM (SELECT ${numeral} AS v FROM ${values})`,
  );
  if (onlyDigits && whole + places <= 38) return `DECIMAL(38, ${places})`;
  load.note(`the column ${shown(name)} is kept as text, as no numeric type holds all its digits.`);
  return undefined;
}

async function holdsVersions(load: Load, values: string, { name, text, sample }: Profile) {
  if (VERSION_NAME.test(name.replace(/([a-z])([A-Z])/g, '$1 $2'))) return true;
  const version = new RegExp(`^${VERSION}$`);
  if (!sample.every((value) => version.test(value))) return false;
  // A program writes numbers as 1.90 and 1.10, or as 1.9 and 1.1. Versions are 1.9 and 1.10.
  const [mixed] = await selectRow<boolean>(
    load,
    String.raw`SELECT bool_or(regexp_matches(v, '\.[1-9]0$')) AND bool_or(regexp_matches(v, '\.\d$'))
       AND bool_and(regexp_full_match(v, '${VERSION}'))
     FROM (SELECT DISTINCT ${text} AS v FROM ${values})`,
  );
  return mixed;
}
