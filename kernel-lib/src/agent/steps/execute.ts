import { AskbookError, problemAnswer } from '../../protocol/index.js';
import { honourDay } from '../recall/clock-sql.js';
import { noLongerRuns } from '../recall/saved-query.js';
import { rejected, type Step } from '../state.js';
import { isQueryError } from './validate.js';

export const execute: Step = async (inquiry, state) => {
  const { database, signal } = inquiry.context;
  const { candidate } = state;
  inquiry.step('Running the query');
  await honourDay(inquiry, candidate);
  try {
    const table =
      inquiry.results.get(candidate.sql) ??
      (await database.warehouse.run(inquiry.queryOf(candidate), signal));
    inquiry.results.set(candidate.sql, table);
    return { next: 'verify' };
  } catch (error) {
    if (candidate.recalled && isQueryError(error))
      return inquiry.finish(problemAnswer(noLongerRuns(candidate.recalled, error.problem.cause)));
    if (candidate.trust === 'generated' && isQueryError(error))
      return rejected(state, { error: error.problem.cause });
    // A query that was in doubt and also runs out of time has most likely joined too much.
    if (
      state.doubts.length > 0 &&
      error instanceof AskbookError &&
      error.problem.code === 'timeout'
    )
      return rejected(state, {
        mismatches: state.doubts.map((doubt) => ({ ...doubt, firm: true })),
      });
    throw error;
  }
};
