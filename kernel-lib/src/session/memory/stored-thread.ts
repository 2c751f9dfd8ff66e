import { z } from 'zod';
import type { Turn } from '../../agent/index.js';
import { parseJson, refuseNewer } from '../../protocol/index.js';
import { findCube, findMember, type SemanticModel } from '../../semantic/index.js';

const storedThread = z.object({
  version: z.literal(1),
  /** New at each write. */
  revision: z.string(),
  /** The rights under which the turns were answered. */
  rights: z.string(),
  turns: z.array(z.unknown()),
  cellTurns: z.array(z.unknown()),
});
type StoredThread = z.output<typeof storedThread>;

/** Nothing for a damaged thread: the conversation then starts anew. */
export function parseThread(text = ''): StoredThread | undefined {
  const stored = parseJson(text);
  refuseNewer(stored, 'This conversation, as the server has stored it,');
  return storedThread.safeParse(stored).data;
}

/**
 * What an earlier step found is data, which is never stored. A follow-up without it would count too
 * much, so the stored conversation starts after the last turn that has any.
 */
export function storeTurns(turns: readonly Turn[]): unknown[] {
  const kept = turns.slice(turns.findLastIndex(({ narrowing }) => narrowing) + 1);
  // The earlier steps are there for pins, which are made when the question is answered.
  const plain = kept.map(({ journey, ...turn }) => ({
    ...turn,
    journey: journey && { ...journey, turns: [] },
  }));
  return JSON.parse(JSON.stringify(plain, byName)) as unknown[];
}

/** Links the turns to the model as it is now. None can follow one whose members are gone. */
export function restoreTurns(stored: readonly unknown[], model: SemanticModel): Turn[] {
  const turns = stored.map((turn) => {
    const found: unknown[] = [];
    const linked = JSON.parse(JSON.stringify(turn), (_, value: unknown) => {
      const { $set, $cube, $member } = (value ?? {}) as Link;
      if ($set) return new Set($set);
      if (($cube ?? $member) === undefined) return value;
      found.push($cube ? findCube(model, $cube) : findMember(model, $member ?? ''));
      return found.at(-1);
    }) as Turn;
    return found.includes(undefined) ? undefined : linked;
  });
  return turns.slice(turns.lastIndexOf(undefined) + 1).filter((turn) => turn !== undefined);
}

interface Link {
  readonly $set?: unknown[];
  readonly $cube?: string;
  readonly $member?: string;
}

function byName(_: string, value: unknown): unknown {
  if (value instanceof Set) return { $set: [...(value as Set<unknown>)] };
  const { synonyms, kind, name, path } = (value ?? {}) as Record<string, unknown>;
  if (!Array.isArray(synonyms)) return value;
  return kind === 'cube' ? { $cube: name } : { $member: path };
}
