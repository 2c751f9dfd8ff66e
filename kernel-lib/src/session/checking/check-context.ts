import { DateTime } from 'luxon';
import { personalOrRenamed, showsPersonal } from '../../agent/index.js';
import type { CheckContext } from '../../checks/index.js';
import type { RunOptions } from '../../protocol/index.js';
import type { SemanticModel } from '../../semantic/index.js';
import type { Connection } from '../data/connection.js';
import type { Workspace } from '../workspace.js';

export async function checkContext(
  workspace: Workspace,
  connection: Connection,
  model: SemanticModel,
  { signal }: RunOptions,
) {
  const { project } = connection;
  const { calendar } = project;
  const catalog = await connection.catalog();
  const day = workspace.today(project);
  const clock = DateTime.now().setZone(calendar.timeZone);
  const start = DateTime.fromISO(day, { zone: calendar.timeZone });
  const isPersonal = personalOrRenamed({ model, catalog });
  const context: CheckContext = {
    ...{ model, catalog, calendar, day },
    // Another day than the clock's is seen from its start.
    now: (clock.toISODate() === day ? clock : start).toMillis(),
    admit: (sql, rowCap) => connection.require(sql, { rowCap }),
    // A signal for each, since Node warns of a leak when more than ten queries listen to one.
    run: (query) => connection.warehouse.run(query, signal && AbortSignal.any([signal])),
    showsPersonal: (query, { columns }) => showsPersonal(query, columns, isPersonal),
  };
  return { ...context, isPersonal };
}

/** On the connected data as it is now: a schema check must not see the catalog of an hour ago. */
export async function connectedContext(workspace: Workspace, run: RunOptions) {
  const subject = await workspace.subject(run);
  await subject.connection.warehouse.catalog({ refresh: true });
  const { model, limits } = await subject.knowledge(run);
  const context = await checkContext(workspace, subject.connection, model, run);
  // A role's members apply. Nothing is vouched for, since a check suppresses no small group.
  const own = limits && { ...limits, smallestGroup: undefined, vouch: () => undefined };
  return { ...context, ...(own && { limits: own }) };
}
