import { Pipeline, type Source, type SourceKey } from '../../../semantic/index.js';
import type { Desk } from '../analysis.js';

/** `working` has the names of the columns that the steps use, with spaces between. */
export function pipelineFor({ context }: Desk, working: string): Pipeline {
  const { knowledge, clock } = context;
  return new Pipeline({ ...knowledge, calendar: clock.calendar }, working.split(' '));
}

export function shownKeys({ keys }: Source): SourceKey[] {
  return keys.filter(({ isShown }) => isShown);
}

export function keySql(keys: readonly SourceKey[]): string[] {
  return keys.map(({ sql }) => sql);
}
