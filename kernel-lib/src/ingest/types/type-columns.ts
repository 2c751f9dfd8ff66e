import { quoteText } from '../../protocol/index.js';
import { counted } from '../../semantic/index.js';
import { offer } from '../options.js';
import { shown, type Report } from '../report.js';
import { selectRow, type Load } from '../scratch.js';
import { chooseReading, differ, findValues, place } from './choose-reading.js';
import { QUARTERS } from './date-readings.js';
import { reasonToStayText } from './misfits.js';
import { numberType, type NumberType } from './number-type.js';
import { countMatches, holds, isMissing, profileColumn } from './profile-column.js';
import type { Profile, Staged, TextColumn } from './profile-column.js';
import { CONVENTIONS, FAILED, looksRight, matches, type Reading } from './reading.js';

export interface TypedColumn extends TextColumn {
  /** SQL for its value in the staged rows. */
  readonly value: string;
  /** SQL that is true for a value which is left out. */
  readonly leftOut?: string;
  readonly unit?: string;
  /** How to read rows that had no say in the decision. Absent when no value can change it. */
  readonly unseen?: {
    /** SQL for the value, which never fails. */
    readonly value: string;
    /** SQL that is true for a cell that would have left the decision as it is. */
    agrees(value: string): string;
  };
}

const pluralOf = ({ kind, plural }: Reading) => plural ?? `${kind}s`;

/** Gives each column its type. Every staged value has a say, not only the first. */
export async function typeColumns(
  load: Load,
  staged: Staged,
  columns: readonly TextColumn[],
  report: Report,
): Promise<TypedColumn[]> {
  const only = ({ key }: TextColumn) => ({
    ...staged,
    rows: staged.narrowed?.(key) ?? staged.rows,
  });
  const profiles: Profile[] = [];
  for (const column of columns) profiles.push(await profileColumn(load, only(column), column));
  const proven = new Set(profiles.flatMap(provenBy));
  const typed: TypedColumn[] = [];
  for (const profile of profiles) {
    load.progress(`typing ${profile.name}`);
    typed.push(await typeColumn(load, only(profile), profile, proven, report));
  }
  return typed;
}

/** A column that fits one convention only speaks for its neighbours. */
function provenBy({ readings: [reading, rival], fitting, filled }: Profile) {
  return reading?.convention && !rival && fitting > filled / 2 ? [reading.convention] : [];
}

async function typeColumn(
  load: Load,
  staged: Staged,
  profile: Profile,
  proven: Parameters<typeof chooseReading>[3],
  report: Report,
): Promise<TypedColumn> {
  const { name, key, readings, fitting, filled } = profile;
  const text = { name, key, value: staged.asText(key) };
  const undecided = { value: 'NULL::VARCHAR', agrees: () => `${key} IS NULL` };
  const keepText = (why: string, isFinal: boolean) => {
    const type = readings[0]?.kind === 'date' ? 'date' : 'number';
    const remedy = isFinal ? '' : ` To cast it anyway: ${offer('types', `${name}=${type}`)}.`;
    if (fitting > filled / 2) report.notice(`${shown(name)} is kept as text: ${why}.${remedy}`);
    return isFinal ? text : { ...text, unseen: undecided };
  };
  const [best] = readings;
  if (!best) {
    const { sample, declared } = profile;
    if (!declared && sample.length > 0 && countMatches(QUARTERS, sample) === sample.length) {
      report.notice(
        `${shown(name)} is kept as text, as its quarters may be fiscal. If they are the calendar's, make them dates: ${offer('types', `${name}=date`)}.`,
      );
    }
    return sample.length > 0 || declared ? text : { ...text, unseen: undecided };
  }
  const misfit = (reading: Reading) => `NOT (${holds(load, reading, key)})`;
  const [missing, failed, markers] =
    fitting === filled ? [0, 0, []] : await countMarkers(load, staged, key, misfit(best));
  const odd = filled - fitting - missing - failed;
  const reason = profile.declared ? undefined : await reasonToStayText(load, staged, profile, odd);
  if (reason) return keepText(reason.why, reason.isFinal);

  const reading = (await chooseReading(load, staged, profile, proven)) ?? best;
  const type: NumberType =
    reading.kind === 'number'
      ? await numberType(load, staged, profile, reading)
      : { value: reading.cast(key), conditions: [] };
  if ('staysText' in type) return keepText(type.staysText, false);

  const details = [
    reading.convention && `with ${CONVENTIONS[reading.convention]}`,
    reading.remark,
    type.remark,
    type.unit === '%' ? 'with 50% as 0.5' : type.unit && `in ${type.unit}`,
    markers.length > 0 && `with ${markers.map(shown).join(', ')} as no value`,
  ].filter(Boolean);
  const note = `${[`${shown(name)} is read as ${pluralOf(reading)}`, ...details].join(', ')}.`;
  report[(reading.remark ?? type.remark) ? 'notice' : 'note'](note);
  if (type.flags?.length) {
    const flags = type.flags.slice(0, 5).map(shown).join(', ');
    report.caveat(`Figures in ${shown(name)} are used without their flags: ${flags}.`, name);
  }

  const leftOut = `${key} IS NOT NULL AND ${misfit(reading)} AND NOT ${isMissing(load, key)}`;
  if (odd + failed > 0) {
    const examples = (await findValues(load, staged, key, leftOut, 3)).map(place).join(', ');
    const count = `${odd + failed} of ${counted(filled - missing, 'value')}`;
    report.caveat(
      `${shown(name)} leaves out ${count} that are not ${pluralOf(reading)}: ${examples}.`,
      name,
    );
  }
  const isMarker = markers.map((marker) => ` OR ${key} = ${quoteText(marker)}`).join('');
  // Rows that all say 01/01/2024 have not shown which comes first.
  const rival = readings.find((other) => other !== reading);
  const isOpen =
    rival &&
    (reading.kind === 'date' || reading.decorated) &&
    !(await differ(load, staged, key, reading, rival));
  const conditions = [
    ...type.conditions,
    ...(isOpen ? [`(${reading.cast(key)} = ${rival.cast(key)}) IS TRUE`] : []),
  ];
  const agrees = (value: string) =>
    `CASE WHEN ${value} IS NULL THEN ${key} IS NULL${isMarker}
     ELSE ${[looksRight(reading, key, value), ...conditions].join(' AND ')} END`;
  return {
    name,
    key,
    value:
      fitting === filled ? type.value : `CASE WHEN NOT ${misfit(reading)} THEN ${type.value} END`,
    unit: type.unit,
    leftOut: odd + failed > 0 ? leftOut : undefined,
    unseen: { value: type.value, agrees },
  };
}

async function countMarkers(load: Load, { rows }: Staged, key: string, misfit: string) {
  const missing = isMissing(load, key);
  return (await selectRow(
    load,
    `SELECT count_if(${missing})::INT AS missing, count_if(${matches(key, FAILED)})::INT AS failed,
       coalesce(list(DISTINCT ${key} ORDER BY ${key}) FILTER (${missing})[:5], []) AS markers
     FROM ${rows} WHERE ${key} IS NOT NULL AND ${misfit}`,
  )) as [missing: number, failed: number, markers: string[]];
}
