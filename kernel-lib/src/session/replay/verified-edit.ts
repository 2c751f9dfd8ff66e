import { canonical, fingerprintOf, isSameQuery, VerifiedIndex } from '../../agent/index.js';
import { flawOf, whyOutdated, wordingsOf } from '../../agent/index.js';
import type { AgentContext, VerifiedQuery } from '../../agent/index.js';
import { AskbookError } from '../../protocol/index.js';
import type { ListEdit } from '../files/list-document.js';

/** A question that is verified already keeps its place and its wordings. */
export async function editFor(
  query: VerifiedQuery,
  queries: readonly VerifiedQuery[],
  context: AgentContext,
  curatedThread: readonly string[] | undefined,
): Promise<(ListEdit<VerifiedQuery> & { outcome: string }) | undefined> {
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
  const stamped = async (entry: VerifiedQuery) => ({
    ...entry,
    uses: await fingerprintOf(entry, context),
  });
  if (!own)
    return { at: queries.length, replaces: false, entry: await stamped(query), outcome: 'Saved' };

  const known = wordingsOf(own).map(canonical);
  const added = [query.question, ...(query.also ?? [])].filter(
    (wording) => !known.includes(canonical([wording].flat())),
  );
  // A verified query's own answer differs from it only by the day.
  const isItsOwn = curatedThread && (await index.matches(curatedThread, context)).includes(own);
  const isNewQuery = !isSameQuery(own, query) && !isItsOwn;
  const outcome = (await whyOutdated(own, context))
    ? 'Verified again'
    : isNewQuery
      ? 'Replaced its earlier query'
      : added.length > 0
        ? 'Added the wording'
        : own.uses
          ? undefined
          : 'Recorded its definitions';
  if (outcome === undefined) return undefined;
  const also = [...(own.also ?? []), ...added];
  const words = { question: own.question, also };
  // First for their place in the file, and last for their value.
  const entry = await stamped({ ...words, ...(isNewQuery ? query : own), ...words });
  const flaw = await flawOf(entry, context);
  if (flaw !== undefined)
    throw new AskbookError(
      'usage',
      `This cannot be verified. ${flaw}`,
      'Remove that wording from verified.yaml first.',
    );
  return { at: queries.indexOf(own), replaces: true, entry, outcome };
}
