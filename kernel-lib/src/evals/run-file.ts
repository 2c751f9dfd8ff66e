import { z } from 'zod';
import { AskbookError, PROBLEM_KINDS, refuseNewer, type ProblemCode } from '../protocol/index.js';
import { linesOf, parseEntry, readText } from './json-lines.js';
import { OUTCOMES, type Scored } from './question.js';
import { jsonRows } from './question-set.js';

export const RUN_VERSION = 1;

const code = z.custom<ProblemCode>((it) => typeof it === 'string' && it in PROBLEM_KINDS);
const count = z.number().nonnegative();
const model = z.object({ name: z.string(), contextTokens: count, isSmall: z.boolean().optional() });

/** What a model gave for one prompt, which is known only by its checksum. */
export const recordedReply = z.object({
  prompt: z.string(),
  text: z.string(),
  finish: z.enum(['stop', 'length', 'loop']),
  promptTokens: count,
  replyTokens: count,
  ms: count,
  /** Set if the call failed. `fault` is the kind of a cloud service's failure. */
  problem: z.object({ code, cause: z.string(), remedy: z.string() }).optional(),
  fault: z.string().optional(),
});
export type RecordedReply = z.output<typeof recordedReply>;

const header = z.object({
  askbookEval: z.literal(RUN_VERSION),
  /** The model, or the file of answers, that was scored. */
  label: z.string(),
  today: z.iso.date(),
  generate: z.boolean(),
  local: model.optional(),
  cloud: model.optional(),
  /** Each question's id, and a checksum of its words and gold. */
  questions: z.array(z.tuple([z.string(), z.string()])),
});
export type RunHeader = z.output<typeof header>;

const table = { columns: z.array(z.object({ name: z.string() }).loose()), rows: jsonRows };
const scored = z.looseObject({
  ...{ id: z.string(), question: z.string(), category: z.string(), text: z.string() },
  ...{ outcome: z.enum(OUTCOMES), status: z.string(), sql: z.string().nullable(), ...table },
  ...{ modelCalls: count, promptTokens: count, replyTokens: count, waitMs: count },
  gold: z.looseObject(table).optional(),
  expected: z.array(z.string()),
  route: z.object({ expected: z.string(), taken: z.array(z.string()) }),
});
const entry = z.object({
  scored: scored.transform((checked) => checked as unknown as Scored),
  replies: z.array(recordedReply),
});
export type RunEntry = z.output<typeof entry>;

export interface Run {
  readonly header: RunHeader;
  readonly entries: readonly RunEntry[];
}

/** A line for the header, then one for each question. A last line that a kill cut short is dropped. */
export async function readRun(file: string): Promise<Run> {
  const [first = '', ...rest] = linesOf(await readText(file, { mayBeCutOff: true }));
  const version = Number(/^\s*\{\s*"askbookEval":\s*(\d+)/.exec(first)?.[1] ?? 0);
  if (version === 0)
    throw new AskbookError('usage', `${file} is not a run.`, 'Make one with `eval --record FILE`.');
  refuseNewer({ version }, file, RUN_VERSION);
  return {
    header: parseEntry(first, header, { file, line: 1 }),
    entries: rest.flatMap((text, at) => {
      try {
        return text.trim() ? [parseEntry(text, entry, { file, line: at + 2 })] : [];
      } catch (error) {
        if (at < rest.length - 1) throw error;
        return [];
      }
    }),
  };
}
