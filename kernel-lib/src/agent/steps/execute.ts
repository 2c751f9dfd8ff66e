import { rejected, type Step } from '../state.js';
import { isQueryError } from './validate.js';

export const execute: Step = async (inquiry, state) => {
  const { database, signal } = inquiry.context;
  const { candidate } = state;
  inquiry.step('Running the query');
  try {
    const table =
      inquiry.results.get(candidate.sql) ??
      (await database.warehouse.run(inquiry.queryOf(candidate), signal));
    inquiry.results.set(candidate.sql, table);
    return { next: 'verify' };
  } catch (error) {
    if (candidate.trust === 'generated' && isQueryError(error))
      return rejected(state, { error: error.problem.cause });
    throw error;
  }
};
