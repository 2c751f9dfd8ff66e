import type { AgentContext, Turn } from '../context.js';
import { checksum } from '../recall/checksum.js';
import { PersonalValues } from '../recall/personal.js';
import { identityOf, pinOf } from '../recall/pin.js';
import type { Pin } from '../recall/saved-query.js';
import { WORDS } from '../recall/value-spellings.js';
import { tidy } from '../recall/verified-index.js';
import type { Journey, Leg } from './itinerary.js';

const HIDDEN_WORD = /\{\{word (\d+)\}\}/g;

/** A turn's pin or, if it ends a question of several steps, each step's and the plan's. */
export async function pinsOf(turn: Turn, data: string, context: AgentContext) {
  const { journey } = turn;
  const made = [];
  for (const each of journey?.turns ?? [turn])
    made.push({
      thread: each.thread,
      isPinned: each.isPinned,
      ...(await pinOf(each, data, context)),
    });
  if (!journey) return made;
  const pin = await journeyPin(journey, data, context);
  return [...made, { thread: [journey.question], isPinned: journey.isPinned, pin, notices: [] }];
}

/** The pin of a plan. A personal value in a step is stored as its words' places in the question. */
async function journeyPin(
  { question, legs, turns }: Journey,
  data: string,
  context: AgentContext,
): Promise<Pin> {
  const personal = await PersonalValues.of([question], context);
  const values: string[] = [];
  for (const turn of turns) values.push(...(await personal.inQuery(turn)));
  const masked = personal.mask(question, values);
  const wordsOf = (text: string) => text.toLowerCase().match(WORDS) ?? ([] as string[]);
  const [asked, shown] = [wordsOf(question), wordsOf(masked)];
  const hide = (word: string) => {
    const at = asked.indexOf(word.toLowerCase());
    return at < 0 || shown.includes(word.toLowerCase()) ? word : `{{word ${at + 1}}}`;
  };
  return {
    ...identityOf([masked], data),
    ...(masked !== question && { checksum: checksum([question]) }),
    day: context.clock.today,
    trust: turns.some(({ trust }) => trust === 'generated') ? 'generated' : 'compiled',
    steps: legs.map((leg) => ({ ...leg, question: leg.question.replace(WORDS, hide) })),
    uses: {},
  };
}

export function pinnedLegs(steps: readonly Leg[], question: string): Leg[] {
  const words = tidy(question).match(WORDS) ?? [];
  const reveal = (_: string, place: string) => words[Number(place) - 1] ?? '';
  return steps.map((leg) => ({ ...leg, question: leg.question.replace(HIDDEN_WORD, reveal) }));
}
