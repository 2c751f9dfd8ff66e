import * as z from 'zod/mini';
import { readOutput } from '../card/read-output.js';
import { redactSecrets, type Output, type Replay } from '../protocol.js';

const VERSION = 1;
const MOST_ENTRIES = 200;
/** JupyterLab saves its whole workspace at each change of layout, so this has to stay small. */
const MOST_CHARACTERS = 500_000;
const STATES_PASSWORD = /\b(pass(word|wd|phrase)|pwd)\b['"]?\s*(is\b|[:=])/i;

/** A question that has been answered, or a note such as that the kernel was restarted. */
export interface Exchange {
  /** The notebook, or the sidebar's own kernel, in which it took place. */
  readonly place: string;
  readonly question?: string | undefined;
  readonly note?: string | undefined;
  readonly output?: Output | undefined;
  readonly replay?: Replay | undefined;
  /** What the sidebar's own kernel was connected to, without any password. */
  readonly source?: string | undefined;
}

const text = z.optional(z.string());
const texts = z.array(z.string());
const exchange = z.object({
  place: z.string(),
  question: text,
  note: text,
  source: text,
  output: z.optional(z.pipe(z.unknown(), z.transform(readOutput))),
  replay: z.optional(z.object({ thread: texts, pins: z.array(z.unknown()), notices: texts })),
});
const stored = z.object({ version: z.number(), exchanges: z.optional(z.unknown()) });

/** Gives null for what a later release wrote, which must then be left as it is. */
export function readHistory(data: unknown): Exchange[] | null {
  const { version = VERSION, exchanges } = stored.safeParse(data).data ?? {};
  if (version > VERSION) return null;
  const all: unknown[] = Array.isArray(exchanges) ? exchanges : [];
  return all.flatMap((each) => exchange.safeParse(each).data ?? []);
}

/** The newest exchanges that fit, less any that may hold a password. */
export function writeHistory(all: readonly Exchange[]) {
  const exchanges: Exchange[] = [];
  let room = MOST_CHARACTERS;
  for (const whole of all.slice(-MOST_ENTRIES).reverse()) {
    if (mayHoldPassword(whole)) continue;
    // One huge answer must not push out all the others: its question alone is kept.
    const isHuge = JSON.stringify(whole).length > MOST_CHARACTERS / 3;
    const kept = isHuge ? { place: whole.place, question: whole.question } : whole;
    room -= JSON.stringify(kept).length;
    if (room < 0) break;
    exchanges.unshift(kept);
  }
  return { version: VERSION, exchanges };
}

function mayHoldPassword({ question, note, source, replay, output }: Exchange): boolean {
  const answer = output?.kind === 'answer' ? output.answer : undefined;
  const typed = [question, ...(replay?.thread ?? []), answer?.sql, answer?.withheldSql];
  return (
    typed.some((each) => STATES_PASSWORD.test(each ?? '')) ||
    [...typed, note, source, answer?.text].some((each) => each && redactSecrets(each) !== each)
  );
}
