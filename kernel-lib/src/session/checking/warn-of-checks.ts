import { existsSync } from 'node:fs';
import type { Answer } from '../../protocol/index.js';
import type { Workspace } from '../workspace.js';
import { limitedView, runFolder } from './run-folder.js';

/** Says so on an answer that rests on a table or column whose check failed in the latest run. */
export async function warnOfChecks(workspace: Workspace, answer: Answer): Promise<Answer> {
  const { status, verdict, trust, steps = [] } = answer;
  if (status !== 'answered' || verdict || (trust === null && steps.length === 0)) return answer;
  const connection = await workspace.openConnection();
  const folder = connection && runFolder(workspace, connection);
  if (!connection || folder === undefined || !existsSync(folder)) return answer;

  const { failingChecksNotice, RunStore } = await import('../../checks/index.js');
  const today = workspace.today(connection.project);
  const kept = await new RunStore(folder).newest(1, (id) => id.slice(0, 10) <= today);
  const [latest] = kept.runs;
  const unread = kept.notices.map((text) => `${text} Run \`%check\` to see whether any fails.`);
  const warned = (...notices: string[]) => ({
    ...answer,
    notices: [...notices, ...unread, ...answer.notices],
  });
  if (!latest || latest.state === 'green') return warned();
  const queries = new Set([answer.origin?.sql ?? answer.sql, ...steps.map(({ sql }) => sql)]);
  const admissions = await Promise.all(
    [...queries].filter((sql) => sql !== null).map((sql) => connection.probes.admit(sql)),
  );
  const outlines = admissions.flatMap((each) => (each.admitted ? [each.query.outline()] : []));
  const isLimited = (await limitedView(workspace)) !== undefined;
  const notice = failingChecksNotice(latest, outlines, await connection.catalog(), isLimited);
  return notice === undefined ? warned() : warned(notice);
}
