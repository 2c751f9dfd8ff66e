import { literalPattern } from '../../protocol/index.js';
import { cubeOf, cubeTable, findCube } from '../../semantic/index.js';
import type { AnyMember, Cube, Schema } from '../../semantic/index.js';
import { outermost, replaceSpans } from '../scanner/personal-span.js';
import type { Placeholders } from './placeholders.js';

/** A shorter value is a code, and "A" is not the article. */
const SHORTEST_WORD = 4;

const spaced = (text = '') => text.trim().replace(/\s+/g, ' ');

/**
 * A target with its notes as they may leave: without a description that only repeats the database's
 * comment, as those that `askbook init` writes do, and with placeholders for its `stored` values.
 */
export function withPublicNotes<Target extends Cube | AnyMember>(
  target: Target,
  { model, catalog }: Schema,
  stored: readonly string[],
  placeholders: Placeholders,
): Target {
  const cube = findCube(model, cubeOf(target));
  const table = cube && cubeTable(cube, catalog);
  const isComment = [table, ...(table?.columns ?? [])].some(
    (commented) => spaced(commented?.description) === spaced(target.description),
  );
  const masked = (note: string) =>
    replaceSpans(note, outermost(stored.flatMap((value) => placesOf(value, note))), ({ value }) =>
      placeholders.nameFor('value', [value]),
    );
  const description = isComment ? undefined : target.description && masked(target.description);
  return { ...target, description, traps: target.traps.map(masked) };
}

function placesOf(value: string, note: string) {
  if (!/[\p{L}\p{N}]/u.test(value) || !note.toLowerCase().includes(value.toLowerCase())) return [];
  const literal = literalPattern(value);
  const flags = value.length < SHORTEST_WORD ? 'gu' : 'giu';
  const pattern = new RegExp(`(?<![\\p{L}\\p{N}_])${literal}(?![\\p{L}\\p{N}_])`, flags);
  return [...note.matchAll(pattern)].map(({ 0: found, index: start }) => ({
    start,
    end: start + found.length,
    value,
  }));
}
