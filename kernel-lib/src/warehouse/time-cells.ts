const NANOS_PER_SECOND = 1_000_000_000n;
const SECONDS_PER_DAY = 86_400;
const DAYS_PER_400_YEARS = 146_097;

const pad = (value: number, width = 2) => String(value).padStart(width, '0');

function fraction(nanos: bigint): string {
  return nanos === 0n ? '' : `.${String(nanos).padStart(9, '0').replace(/0+$/, '')}`;
}

/** ISO 8601 counts 1 BC as year 0, and signs a year that does not fit four digits. */
export function isoYear(year: number): string {
  if (year >= 0 && year <= 9999) return pad(year, 4);
  return (year < 0 ? '-' : '+') + pad(Math.abs(year), 6);
}

export function isoDate(daysSinceEpoch: number): string {
  // The calendar repeats every 400 years, which reaches days beyond a JavaScript Date's range.
  const cycles = Math.floor(daysSinceEpoch / DAYS_PER_400_YEARS);
  const date = new Date((daysSinceEpoch - cycles * DAYS_PER_400_YEARS) * SECONDS_PER_DAY * 1000);
  const year = isoYear(date.getUTCFullYear() + cycles * 400);
  return `${year}-${pad(date.getUTCMonth() + 1)}-${pad(date.getUTCDate())}`;
}

function clock(seconds: number): string {
  return `${pad(Math.floor(seconds / 3600))}:${pad(Math.floor(seconds / 60) % 60)}:${pad(seconds % 60)}`;
}

export function isoTime(nanos: bigint): string {
  return clock(Number(nanos / NANOS_PER_SECOND)) + fraction(nanos % NANOS_PER_SECOND);
}

export function isoOffset(seconds: number): string {
  return (seconds < 0 ? '-' : '+') + clock(Math.abs(seconds)).replace(/:00$/, '');
}

/** Seconds in an offset written as `+01`, `+05:30` or `-04:56:02`. */
export function offsetSeconds(offset: string): number {
  const [hours = 0, minutes = 0, seconds = 0] = offset.slice(1).split(':').map(Number);
  return (offset.startsWith('+') ? 1 : -1) * (hours * 3600 + minutes * 60 + seconds);
}

/** A wall-clock time; with `offsetAt`, an instant as it reads in that zone. */
export function isoTimestamp(nanos: bigint, offsetAt?: (seconds: number) => number): string {
  const part = ((nanos % NANOS_PER_SECOND) + NANOS_PER_SECOND) % NANOS_PER_SECOND;
  const instant = Number((nanos - part) / NANOS_PER_SECOND);
  const offset = offsetAt?.(instant);
  const local = instant + (offset ?? 0);
  const days = Math.floor(local / SECONDS_PER_DAY);
  const text = `${isoDate(days)}T${clock(local - days * SECONDS_PER_DAY)}${fraction(part)}`;
  return offset === undefined ? text : text + isoOffset(offset);
}

/** Gives a zone's offset from UTC at an instant, both in seconds. */
export function zoneOffsets(timeZone: string): (seconds: number) => number {
  const lastDay = 99_999_999;
  const byDay = new Map<number, number>();
  let format: Intl.DateTimeFormat | undefined;
  const at = (seconds: number) => {
    format ??= new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName: 'longOffset' });
    return offsetSeconds(format.format(seconds * 1000).split('GMT')[1] || '+00');
  };
  const atMidnight = (day: number) => {
    const offset = byDay.get(day) ?? at(day * SECONDS_PER_DAY);
    byDay.set(day, offset);
    return offset;
  };
  // Intl is slow, so it is asked about a single instant only on a day when the clocks change.
  return (seconds) => {
    const day = Math.max(-lastDay, Math.min(lastDay, Math.floor(seconds / SECONDS_PER_DAY)));
    return atMidnight(day) === atMidnight(day + 1) ? atMidnight(day) : at(seconds);
  };
}

interface Duration {
  readonly months: number;
  readonly days: number;
  readonly micros: bigint;
}

/** Such as `P1Y2M3DT4H5M6.5S`. Each part carries its own sign, as in both engines. */
export function isoDuration({ months, days, micros }: Duration): string {
  const unit = (count: number | bigint, letter: string) => (count ? String(count) + letter : '');
  const sign = micros < 0n ? -1n : 1n;
  const nanos = ((sign * micros) % 60_000_000n) * 1000n;
  const seconds = String(nanos / NANOS_PER_SECOND) + fraction(nanos % NANOS_PER_SECOND);
  const date = unit(Math.trunc(months / 12), 'Y') + unit(months % 12, 'M') + unit(days, 'D');
  const time =
    unit(micros / 3_600_000_000n, 'H') +
    unit((micros / 60_000_000n) % 60n, 'M') +
    (nanos ? `${sign < 0n ? '-' : ''}${seconds}S` : '');
  return date || time ? `P${date}${time && `T${time}`}` : 'PT0S';
}
