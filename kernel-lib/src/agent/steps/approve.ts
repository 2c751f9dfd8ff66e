import { interrupt } from '@langchain/langgraph';
import { problemAnswer, type ApprovalRequest, type Decision } from '../../protocol/index.js';
import type { Candidate, Inquiry } from '../inquiry.js';
import type { Step, Transition } from '../state.js';
import { isQueryError } from './validate.js';

/**
 * Where the project asks for it, a model's SQL waits here for a person. The step starts again from
 * its top when the run resumes, so nothing above the interrupt may have a lasting effect.
 */
export const approve: Step = (inquiry, { candidate, edit }) => {
  const { context } = inquiry;
  const approval = candidate.recalled?.pin?.approval;
  if (approval) return { next: 'execute', candidate: { ...candidate, approval } };
  if (!context.requireApproval) return { next: 'execute' };
  const approved: Transition = { next: 'execute', candidate: { ...candidate, approval: 'run' } };
  // A second attempt may come to the SQL that was approved and run a moment ago.
  if (inquiry.results.has(candidate.sql)) return approved;
  if (!context.approve)
    return withhold(
      inquiry,
      candidate,
      "This project wants a person to approve a model's SQL, and nobody can in this run.",
      'Ask the question in JupyterLab and approve it there: its pin then replays anywhere.',
    );

  const request = edit ?? { sql: candidate.sql };
  const decision = interrupt<ApprovalRequest, Decision>(request);
  if (decision.kind === 'reject')
    return withhold(inquiry, candidate, 'The SQL was rejected.', 'Nothing was run.');
  const sql = decision.kind === 'edit' ? decision.sql : request.sql;
  return sql.trim() === candidate.sql.trim() ? { ...approved, edit: null } : runEdit(inquiry, sql);
};

function withhold(inquiry: Inquiry, { sql }: Candidate, cause: string, remedy: string) {
  const problem = { code: 'not-approved', cause, remedy } as const;
  return inquiry.finish(problemAnswer(problem, { withheldSql: sql }));
}

/** Like typed SQL, it passes the guard and is taken at its word. A fault goes back to its author. */
async function runEdit(inquiry: Inquiry, sql: string): Promise<Transition> {
  const { database, rowCap, signal } = inquiry.context;
  const again = (problem: string): Transition => ({ next: 'approve', edit: { sql, problem } });
  const admission = await database.admit(sql, { rowCap });
  if (!admission.admitted) return again(`${admission.problem.cause} ${admission.problem.remedy}`);
  if (admission.query.purpose === 'plan') return again('Write a SELECT, not an EXPLAIN.');
  inquiry.step('Running the query');
  try {
    inquiry.results.set(sql, await database.warehouse.run(admission.query, signal));
  } catch (error) {
    if (isQueryError(error)) return again(error.problem.cause);
    throw error;
  }
  inquiry.queries.set(sql, admission.query);
  return { next: 'explain', candidate: { sql, trust: 'generated', approval: 'edit' } };
}
