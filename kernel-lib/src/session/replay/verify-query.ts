import { promote, refusePersonalValues, tidy } from '../../agent/index.js';
import { throwIfDiskFull } from '../../disk/index.js';
import { AskbookError, createAnswer, type Answer } from '../../protocol/index.js';
import { openAgent } from '../asking/open-agent.js';
import { place } from '../files/paths.js';
import type { OperationRun } from '../operation.js';
import type { Workspace } from '../workspace.js';
import { tryVerified } from './try-verified.js';
import { editFor } from './verified-edit.js';

interface Request {
  readonly sql?: string;
  readonly question?: string;
  readonly also?: string;
}

/** Saves the last answer, or typed SQL, once it has been seen to answer its question. */
export async function verifyQuery(
  workspace: Workspace,
  { sql, question: named, also }: Request,
  run: OperationRun,
): Promise<Answer> {
  const { agent, subject, context: present } = await openAgent(workspace, run);
  const file = subject.verified;
  if (!file) {
    const remedy = 'Make one with `askbook init`, and connect to its folder.';
    throw new AskbookError(
      'bad-project',
      'Verified queries belong to a project, and there is none here.',
      remedy,
    );
  }
  const source = sql ?? subject.lastAnswer?.turn;
  if (source === undefined) {
    const remedy = 'Ask a question first, or give SQL and its --question.';
    throw new AskbookError('usage', 'The last question has no answer to verify.', remedy);
  }
  const isWhole = sql === undefined && subject.lastAnswer?.standsAlone;
  const question = named ?? (isWhole ? subject.lastAnswer?.turn.question : undefined);
  if (question === undefined) {
    const cause = sql
      ? 'SQL needs the question that it answers.'
      : 'The last answer has no question that stands alone.';
    throw new AskbookError('usage', cause, 'Give the whole question: %verify --question "…".');
  }

  // An answer that was given as of its pin has the dates of that day.
  const today = typeof source === 'string' ? present.clock.today : source.day;
  const context = { ...present, clock: { ...present.clock, today } };
  const promoted = await promote({ question, also, source }, context);
  // A query that %metrics made was never asked in words.
  const isAsked = sql === undefined && subject.lastAnswer?.isAsked;
  const query = isAsked ? promoted : { ...promoted, also: also ? [tidy(also)] : [] };
  await refusePersonalValues(query, context);
  const { answer, turn, flaw } = await tryVerified(query, agent, context);
  if (flaw !== undefined || answer.status !== 'answered') {
    const remedy = /cannot be moved/.test(flaw ?? '')
      ? "Write each period as >= 'first day' and < 'day after the last', or count from current_date."
      : 'Nothing was saved.';
    throw new AskbookError('usage', `This cannot be verified. ${flaw ?? answer.text}`, remedy);
  }
  if (typeof source !== 'string' && turn?.sql.trim() !== source.sql.trim())
    throw new AskbookError(
      'usage',
      'As a verified query, the last answer would run with other definitions or dates than it had.',
      'Ask the whole question again, and verify that answer.',
    );

  const curatedThread =
    typeof source !== 'string' && source.trust === 'curated' ? source.thread : undefined;
  let outcome = 'It was verified already';
  await file
    .edit(async (queries) => {
      const edit = await editFor(query, queries, context, curatedThread);
      outcome = edit?.outcome ?? outcome;
      return edit;
    })
    .catch((error: unknown) => {
      const { code } = error as NodeJS.ErrnoException;
      if (code === undefined) throw error;
      throwIfDiskFull(error, file.path);
      throw new AskbookError(
        'bad-project',
        `${file.path} cannot be written (${code}).`,
        'Check that you may change it.',
      );
    });
  return createAnswer({
    question: query.question,
    sql: answer.sql,
    reading: answer.reading,
    text: `“${query.question}” is a verified query. ${outcome} in ${place(workspace.cwd, { file: file.path })}.`,
  });
}
