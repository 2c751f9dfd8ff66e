// The sidebar is for exploring, so its questions are pinned only when they go into a notebook.
import { z } from 'zod';
import { canonical, isSameQuery, pinKey, pinsOf, pinSchema } from '../../agent/index.js';
import type { AgentContext, Pin, Turn } from '../../agent/index.js';
import type { Replay } from '../../protocol/index.js';
import { withValues } from '../../semantic/index.js';
import { parseInput } from '../parse-input.js';
import type { Workspace } from '../workspace.js';

/** The pins of a turn and of those that it follows up. Like any pin, they hold no personal value. */
export async function deferPins(
  turn: Turn,
  data: string | undefined,
  context: AgentContext,
): Promise<Replay> {
  const made = [];
  const thread = [...turn.thread];
  for (let length = 1; length <= turn.thread.length; length++) {
    const start = canonical(turn.thread.slice(0, length));
    const asked = [...context.turns, turn].findLast(({ thread }) => canonical(thread) === start);
    if (asked && data !== undefined) made.push(...(await pinsOf(asked, data, context)));
    // A step is asked by asking the whole question.
    if (asked?.journey) thread.splice(1, 1);
  }
  return {
    thread,
    pins: made.flatMap(({ pin }) => (pin ? asWritten(pin) : [])),
    notices: made.flatMap(({ notices }) => notices),
  };
}

/** A pin is read as its file has it, where every value is text. */
export function asWritten(pin: Pin): Pin {
  return pin.plan ? { ...pin, plan: withValues(pin.plan, String) } : pin;
}

/** Another notebook may rest on a pin that is there already, so its query is never replaced. */
export async function savePins(workspace: Workspace, given: unknown): Promise<string[]> {
  const pins = parseInput(z.array(pinSchema), given, 'Ask the question again.');
  const file = await workspace.pinFile();
  if (!file) return [];
  const notices: string[] = [];
  for (const pin of pins) {
    const old = (await file.byKey()).get(pinKey(pin));
    if (!old || (pin.approval && !old.approval && isSameQuery(old, pin)))
      notices.push(...(await file.save(pinKey(pin), pin)));
    else if (!old.dates?.length && !isSameQuery(old, pin))
      notices.push(`“${pin.question}” has another pin, which the cell runs. --fresh replaces it.`);
  }
  return notices;
}
