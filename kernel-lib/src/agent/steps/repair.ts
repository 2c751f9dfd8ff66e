import { createAnswer, problemAnswer, type Answer } from '../../protocol/index.js';
import { MAY_NEED_PERSONAL, mayNeedPersonal } from '../cloud/needs-personal.js';
import type { Attempt } from '../inquiry.js';
import type { Step } from '../state.js';

/** Sends the question back to the model, or, when its attempts are spent, says what went wrong. */
export const repair: Step = async (inquiry, state) => {
  const { tier } = inquiry;
  const attempts = state.attempts.slice(tier.firstAttempt);
  const cloud = await tier.open();
  // What the cloud model misses may be in a column that it was not shown.
  if (
    cloud &&
    attempts.at(-1)?.mismatches[0]?.kind === 'no-table' &&
    mayNeedPersonal(cloud, inquiry.grounding)
  ) {
    tier.leave(MAY_NEED_PERSONAL, attempts.length);
    return { next: 'generate' };
  }
  const readsNothing =
    attempts.length >= 2 && attempts.every(({ mismatches }) => mismatches[0]?.kind === 'no-table');
  if (readsNothing) {
    const cause = 'The answer is not in this data: the model found no table that holds it.';
    return inquiry.finish(
      problemAnswer({
        code: 'not-in-data',
        cause,
        remedy: 'Ask "what can I ask?" to see what it does hold.',
      }),
    );
  }
  return attempts.length < tier.mostAttempts
    ? { next: 'generate' }
    : inquiry.finish(giveUp(attempts));
};

function giveUp(attempts: readonly Attempt[]): Answer {
  const weight = ({ mismatches }: Attempt) =>
    mismatches.reduce((sum, { firm, kind }) => sum + (kind === 'no-table' ? 100 : firm ? 3 : 1), 0);
  const [nearest] = attempts
    .filter(({ error }) => error === undefined)
    .sort((a, b) => weight(a) - weight(b));
  if (nearest) {
    const reasons = nearest.mismatches.slice(0, 3).map(({ text }) => text);
    return createAnswer({
      status: 'clarify',
      code: 'unverified',
      text: `The SQL that the model wrote does not match the question, so its rows are not shown. ${reasons.join(' ')}\nAsk again in other words, or check the SQL and run it yourself.`,
      withheldSql: nearest.candidate.sql,
    });
  }
  const refusal = attempts.find(
    ({ refusal: each }) => each?.code === 'not-read-only' || each?.code === 'outside-scope',
  )?.refusal;
  if (refusal) return problemAnswer(refusal);
  const last = attempts.findLast(({ candidate }) => candidate.sql !== '') ?? attempts.at(-1);
  return problemAnswer(
    {
      code: 'unverified',
      cause: `The model wrote no working SQL in ${attempts.length} attempts. The last error: ${last?.error ?? ''}`,
      remedy:
        'What you ask for may not be in this data. Name the columns that you mean, or try a larger model.',
    },
    last?.candidate.sql ? { withheldSql: last.candidate.sql } : {},
  );
}
