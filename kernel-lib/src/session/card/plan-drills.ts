import { planSchema } from '../../agent/index.js';
import { AskbookError, type Origin } from '../../protocol/index.js';
import { compile, type MetricQuery } from '../../semantic/index.js';
import { openAgent } from '../asking/open-agent.js';
import type { OperationRun } from '../operation.js';
import type { MarkInput } from '../operations/card.js';
import { parseInput } from '../parse-input.js';
import type { Workspace } from '../workspace.js';
import { rowsQuery } from './find-mark.js';
import { markName, type Drill } from './mark.js';
import type { Picked } from './picked.js';
import { breakdowns, filters, rows } from './plan-edits.js';

const AGAIN = 'Run the question again, and drill down from that answer.';

/** Edits of the answer's metric query. Undefined for one that has no groups to pick among. */
export async function planDrills(
  workspace: Workspace,
  origin: Origin,
  mark: MarkInput,
  run: OperationRun,
): Promise<Drill[] | undefined> {
  const query = parseInput(planSchema, origin.query, AGAIN);
  if (query.measures.length === 0 || query.dimensions.length === 0) return undefined;
  const { agent, context, knowledge } = await openAgent(workspace, run);
  const compiled = (plan: MetricQuery, model = knowledge.model) =>
    compile(plan, { ...knowledge, model, calendar: context.clock.calendar });
  const own = compiled(query);
  if (!own.compiled || own.sql.trim() !== origin.sql.trim())
    throw new AskbookError('stale-query', 'The definitions have changed since this answer.', AGAIN);

  const picked: Picked = {
    ...{ query, mark, context, columns: own.columns },
    compiles: (plan, model) => compiled(plan, model).compiled,
    async answer(plan, notices, model = knowledge.model) {
      const asked = { plan, label: markName(mark) };
      const { answer } = await agent.query(asked, {
        ...context,
        knowledge: { ...knowledge, model },
      });
      return { ...answer, question: undefined, notices: [...notices, ...answer.notices] };
    },
  };
  const isWhole = own.columns.every(
    ({ role, name }) => role !== 'key' || mark.keys.some(({ column }) => column === name),
  );
  if (!isWhole && !mark.except) return undefined;
  // "Other" is then only the groups that made the cut, which no filter on rows describes.
  const picks = query.limit ?? rowsQuery(query, context).filters?.length !== query.filters?.length;
  const isPeriods = own.columns.some(({ name, grain }) => grain && name === mark.except?.column);
  if (mark.except && (picks || isPeriods)) return undefined;
  return [...filters(picked), ...breakdowns(picked), ...rows(picked)];
}
