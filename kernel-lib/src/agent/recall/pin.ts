import type { AgentContext, Turn } from '../context.js';
import { canonical, checksum } from './checksum.js';
import { PersonalValues } from './personal.js';
import { isRelative } from './ranges.js';
import { whyImmovable } from './revive.js';
import { savedFields, type Pin } from './saved-query.js';
import { tidy } from './verified-index.js';

type Identity = Pick<Pin, 'data' | 'generate' | 'question' | 'after' | 'checksum'>;

/** A pin belongs to its question, the conversation before it, and the data. */
export function pinKey({ data, generate, after = [], question, checksum: sum }: Identity): string {
  return canonical([data, generate ?? false, sum ?? checksum([...after, question].map(tidy))]);
}

export function identityOf(thread: readonly string[], data: string, generate?: boolean): Identity {
  const question = thread.at(-1) ?? '';
  return { question, after: thread.slice(0, -1), data, ...(generate && { generate }) };
}

/** The pin of an answered question, unless it would have to hold a personal value. */
export async function pinOf(
  turn: Turn,
  data: string,
  context: AgentContext,
): Promise<{ pin?: Pin; notices: string[] }> {
  const { thread, trust, ranges, uses } = turn;
  const { clock, knowledge, generate } = context;
  const personal = await PersonalValues.of(thread, context);
  const values = await personal.inQuery(turn);
  const hidden = personal.hide(turn, values);
  if (!personal.reveal(hidden)) {
    const notice =
      'This answer is not pinned, because its query holds a personal value that could not be found again from the question. Ask with the value as it is stored.';
    return { notices: [notice] };
  }
  const masked = thread.map((question) => personal.mask(question, values));
  const dates = ranges.some((range) => isRelative(range, clock)) ? ranges : [];
  const pin: Pin = {
    ...identityOf(masked, data, generate),
    ...(canonical(masked) !== canonical(thread) && { checksum: checksum(thread) }),
    day: turn.day,
    trust,
    ...(turn.approval && { approval: turn.approval }),
    ...(turn.analysis && { analysis: turn.analysis }),
    ...savedFields(hidden, dates, knowledge.catalog.dialect),
    caveats: turn.caveats.map((caveat) => personal.mask(caveat, values)),
    uses,
  };
  const obstacle = await whyImmovable({ ...pin, ...turn, dates }, context);
  return {
    pin,
    notices: obstacle ? [`The query is pinned. ${obstacle} A rerun will then need --fresh.`] : [],
  };
}
