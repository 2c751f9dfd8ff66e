import { AskbookError } from '../protocol/index.js';

export function unknownTimeZone(timeZone: string): AskbookError {
  const cause = `The database knows no time zone named ${timeZone}.`;
  return new AskbookError('usage', cause, 'Give a name such as Europe/Paris or UTC.');
}

/** Refuses an offset such as UTC+2, which PostgreSQL takes to be west of Greenwich and DuckDB east. */
export function checkTimeZone(timeZone: string): void {
  if (/^(?!Etc\/)[a-z]*[+-]?\d[\d:]*$/i.test(timeZone)) throw unknownTimeZone(timeZone);
}
