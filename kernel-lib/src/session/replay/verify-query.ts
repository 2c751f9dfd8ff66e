import { canonical, isSameQuery, promote, tidy, VerifiedIndex } from '../../agent/index.js';
import { wordingsOf, type AgentContext, type VerifiedQuery } from '../../agent/index.js';
import { AskbookError, createAnswer, type Answer } from '../../protocol/index.js';
import { openAgent } from '../answer-question.js';
import { place } from '../own-data/place.js';
import type { OperationRun } from '../operation.js';
import type { Workspace } from '../workspace.js';
import type { ListEdit } from './list-document.js';
import { tryVerified } from './try-verified.js';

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
  const { agent, subject, context } = await openAgent(workspace, run);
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

  const promoted = await promote({ question, also, source }, context);
  // A query that %metrics made was never asked in words.
  const isAsked = sql === undefined && subject.lastAnswer?.isAsked;
  const query = isAsked ? promoted : { ...promoted, also: also ? [tidy(also)] : [] };
  const { answer, flaw } = await tryVerified(query, agent, context);
  if (flaw !== undefined || answer.status !== 'answered') {
    const remedy = /cannot be moved/.test(flaw ?? '')
      ? "Write each period as >= 'first day' and < 'day after the last', or count from current_date."
      : 'Nothing was saved.';
    throw new AskbookError('usage', `This cannot be verified. ${flaw ?? answer.text}`, remedy);
  }

  const curatedThread =
    typeof source !== 'string' && source.trust === 'curated' ? source.thread : undefined;
  let outcome = 'It was verified already';
  await file
    .edit(async (queries) => {
      const edit = await editFor(query, queries, context, curatedThread);
      const old = edit?.replaces ? queries[edit.at] : undefined;
      if (edit)
        outcome = !old
          ? 'Saved'
          : edit.isNewQuery
            ? 'Replaced its earlier query'
            : 'Added the wording';
      return edit;
    })
    .catch((error: unknown) => {
      const { code } = error as NodeJS.ErrnoException;
      if (code === undefined) throw error;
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

/** A question that is verified already keeps its place and its wordings. */
async function editFor(
  query: VerifiedQuery,
  queries: readonly VerifiedQuery[],
  context: AgentContext,
  curatedThread: readonly string[] | undefined,
): Promise<(ListEdit<VerifiedQuery> & { isNewQuery?: boolean }) | undefined> {
  const { dialect } = context.knowledge.catalog;
  const index = new VerifiedIndex(queries.filter(({ engine = dialect }) => engine === dialect));
  const matched = new Set<VerifiedQuery>();
  for (const wording of wordingsOf(query))
    for (const each of await index.matches(wording, context)) matched.add(each);
  const [own] = await index.matches([query.question], context);
  const other = [...matched].find((each) => each !== own);
  if (other) {
    const cause = `One of these wordings already belongs to the verified query “${other.question}”.`;
    throw new AskbookError(
      'usage',
      cause,
      'Leave it out, or remove that query from verified.yaml.',
    );
  }
  if (!own) return { at: queries.length, replaces: false, entry: query };

  const known = wordingsOf(own).map(canonical);
  const added = [query.question, ...(query.also ?? [])].filter(
    (wording) => !known.includes(canonical([wording].flat())),
  );
  // A verified query's own answer differs from it only by the day.
  const isItsOwn = curatedThread && (await index.matches(curatedThread, context)).includes(own);
  const isNewQuery = !isSameQuery(own, query) && !isItsOwn;
  if (!isNewQuery && added.length === 0) return undefined;
  const also = [...(own.also ?? []), ...added];
  const entry = { ...(isNewQuery ? query : own), question: own.question, also };
  return { at: queries.indexOf(own), replaces: true, entry, isNewQuery };
}
