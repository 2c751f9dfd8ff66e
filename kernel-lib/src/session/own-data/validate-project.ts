import { AskbookError, createAnswer, type Answer } from '../../protocol/index.js';
import { counted, loadModel, membersOf } from '../../semantic/index.js';
import { validatePolicies } from '../access/validate-policies.js';
import { openAgent } from '../asking/open-agent.js';
import { validateChecks } from '../checking/validate-checks.js';
import { listing } from '../listing.js';
import { checkVerified } from '../replay/try-verified.js';
import type { OperationRun } from '../operation.js';
import { teamNotices } from '../asking/specialists-file.js';
import type { Workspace } from '../workspace.js';
import { checkJoin, checkPrimaryKey } from './check-keys.js';
import { checkMembers } from './check-members.js';
import { Checker } from './checker.js';
import { place } from '../files/paths.js';

export async function validateProject(workspace: Workspace, run: OperationRun): Promise<Answer> {
  const { folder } = await workspace.currentProject();
  // From the files as they are now, since validating follows an edit.
  const model = folder === undefined ? undefined : await loadModel(folder);
  const roles = (await workspace.policies()).roles.size;
  if (!model || model.cubes.length + roles === 0) {
    const cause =
      folder === undefined ? 'There is no project here.' : `${folder} defines no cubes in model/.`;
    throw new AskbookError(
      'bad-project',
      cause,
      'Give one with --project, or make one with `askbook init`.',
    );
  }
  const connection = await workspace.connectionWithData(run);
  const catalog = await connection.warehouse.catalog({ refresh: true });
  const checker = new Checker(
    { model, catalog, calendar: connection.project.calendar },
    connection,
    run.signal,
  );

  const readable = new Set<string>();
  for (const cube of model.cubes) {
    run.onEvent?.({ kind: 'step', label: `Checking ${cube.name}` });
    // A table that is missing is one failure, not one for each of its members.
    const rows = () => checker.ask({ measures: [{ member: cube.name, aggregate: 'count' }] });
    if (!(await checker.alone({ what: `cube ${cube.name}`, location: cube.location }, rows)))
      continue;
    readable.add(cube.name);
    await checkMembers(cube, checker);
    await checkPrimaryKey(cube, checker);
  }
  for (const cube of model.cubes.filter(({ name }) => readable.has(name))) {
    run.onEvent?.({ kind: 'step', label: `Checking the joins of ${cube.name}` });
    for (const join of cube.joins) if (readable.has(join.to)) await checkJoin(cube, join, checker);
  }

  const { failures, notices } = checker;
  const { subject, context } = await openAgent(workspace, run);
  notices.push(...teamNotices(context.knowledge.team, model));
  const verified = await subject.verified?.index();
  if (subject.verified && verified) {
    const found = await checkVerified(verified, context);
    const location = { file: subject.verified.path };
    failures.push(...found.failures.map((failure) => ({ ...failure, location })));
    notices.push(...found.notices);
  }
  const checks = await validateChecks(workspace, connection.project, run);
  failures.push(...checks.failures);
  const policies = await validatePolicies(workspace, context.knowledge.model, run);
  failures.push(...policies.failures);
  notices.push(...policies.notices);
  const count = verified?.queries.length ?? 0;
  const queries = count > 0 ? ` and the ${count} verified ${count > 1 ? 'queries' : 'query'}` : '';
  const members = model.cubes.flatMap((cube) => [...membersOf(cube), ...cube.joins]);
  const all = `${counted(members.length, 'definition')} of ${counted(model.cubes.length, 'cube')}${queries}`;
  const tried = checks.count > 0 ? ` Every check in checks.yaml can run.` : '';
  const fit = roles > 0 ? ' Every role in policies.yaml fits the data.' : '';
  if (failures.length === 0)
    return createAnswer({ text: `No failure in the ${all}.${tried}${fit}`, notices });
  return createAnswer({
    ...listing(
      failures.map(({ location, what, problem }) => ({
        where: place(workspace.cwd, location),
        definition: what,
        problem,
      })),
    ),
    status: 'failed',
    code: 'bad-project',
    text: `${counted(failures.length, 'failure')} in the ${all}${checks.count > 0 ? ', and checks.yaml' : ''}${policies.failures.length > 0 ? ', and policies.yaml' : ''}.`,
    notices,
  });
}
