import { wordingsOf } from '../../agent/index.js';
import type { GivenAnswer, GoldenQuestion, Usage } from '../../evals/index.js';
import { foldedWords } from '../../grounding/index.js';
import { createAnswer, type Answer, type OperationEvent } from '../../protocol/index.js';
import type { Bench } from './benches.js';
import { asOf, rowsAnswer } from './run-gold.js';
import type { Tape } from './tape.js';

export interface Attempt extends Usage {
  readonly answer: Answer;
  /** The answers to the questions that it follows up. */
  readonly earlier: readonly Answer[];
  readonly analysis?: string;
  readonly role?: string;
  readonly waitMs: number;
}

const wordsIn = (thread: readonly string[]) =>
  thread.map((question) => foldedWords(question).join(' ')).join('\n');

/** Asks the question in a conversation of its own, as its user would. */
export async function askGolden(
  { question, after, definitions }: GoldenQuestion,
  bench: Bench,
  { tape, generate, goldRows }: { tape: Tape; generate: boolean; goldRows: number },
): Promise<Attempt> {
  const subject = await bench.workspace.subject();
  // What is learnt once for each database is no part of a question's wait.
  await (await subject.knowledge()).grounder.prepare();
  subject.turns.length = subject.cellTurns.length = 0;
  // It may follow up all of the questions before it, some of them, or none.
  const thread = [...after, question];
  const own = thread.map((_, from) => wordsIn(thread.slice(from)));
  subject.verified?.hide((query) => wordingsOf(query).some((it) => own.includes(wordsIn(it))));

  const options = {
    ...(generate && { generate }),
    // A right answer must not be cut off.
    ...(goldRows > subject.connection.policy.rowCap && { rowCap: goldRows }),
  };
  const earlier = [];
  for (const each of after) earlier.push(await bench.run('ask', { ...options, question: each }));

  const [calls, saved, started] = [tape.replies.length, tape.savedMs, performance.now()];
  const elapsed = () => Math.round(performance.now() - started + tape.savedMs - saved);
  let waitMs: number | undefined;
  const onEvent = ({ kind }: OperationEvent) => {
    if (kind === 'answer') waitMs = elapsed();
  };
  const answer = await bench.run('ask', { ...options, question }, { onEvent, definitions });
  const replies = tape.replies.slice(calls);
  return {
    answer,
    earlier,
    waitMs: waitMs ?? elapsed(),
    analysis: answer.status === 'answered' ? subject.turns.at(-1)?.analysis?.kind : undefined,
    role: (await bench.workspace.access())?.principal.role,
    modelCalls: replies.length,
    promptTokens: replies.reduce((sum, reply) => sum + reply.promptTokens, 0),
    replyTokens: replies.reduce((sum, reply) => sum + reply.replyTokens, 0),
  };
}

/** Another system's answer. Its SQL passes the guard like any other, and has declined if it fails. */
export async function takeGiven(given: GivenAnswer, bench: Bench, today: string, goldRows: number) {
  const { sql, rows, waitMs, modelCalls, promptTokens, replyTokens } = given;
  const answer = rows
    ? rowsAnswer(rows, [], sql ?? '')
    : sql?.trim()
      ? {
          ...(await bench.run('sql', { sql: asOf(sql, today), rowCap: Math.max(goldRows, 1000) })),
          sql,
        }
      : createAnswer({ status: 'unavailable', text: 'It gave no query.' });
  return { answer, earlier: [], waitMs, modelCalls, promptTokens, replyTokens } satisfies Attempt;
}
