import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { CHECKS_FILE, checksNotebook, checksText, defineCheck } from '../../checks/index.js';
import { parseChecks, proposeChecks, type Check } from '../../checks/index.js';
import type { NewFile } from '../../disk/index.js';
import { createScanner } from '../../egress/index.js';
import { createAnswer, type RunOptions } from '../../protocol/index.js';
import { counted, type SemanticModel } from '../../semantic/index.js';
import type { Connection } from '../data/connection.js';
import type { Project } from '../project.js';
import type { Workspace } from '../workspace.js';
import { checkContext, connectedContext } from './check-context.js';
import { saveChecks } from './check-files.js';
import { checksOrNone } from './project-checks.js';

const HEADING = `Proposed from the data, which passed them all that day. This file is yours to edit.
\`askbook check\` runs it.`;

function propose(context: Awaited<ReturnType<typeof checkContext>>, run: RunOptions) {
  run.onEvent?.({ kind: 'step', label: 'Proposing checks' });
  // Without the environment, so that no value goes to a Presidio server.
  const scanner = createScanner({});
  const readsPersonal = async (text: string) => (await scanner.scan(text, run.signal)).length > 0;
  return proposeChecks({ ...context, readsPersonal });
}

/** checks.yaml and checks.ipynb for a new project, unless the folder has its own. */
export async function firstChecks(
  workspace: Workspace,
  { connection, model, folder }: { connection: Connection; model: SemanticModel; folder: string },
  run: RunOptions,
): Promise<{ files: NewFile[]; count: number; notices: string[] }> {
  const has = (path: string) => existsSync(join(folder, path));
  if (has(CHECKS_FILE)) return { files: [], count: 0, notices: [] };
  const context = await checkContext(workspace, connection, model, run);
  const { checks, notices } = await propose(context, run);
  if (checks.length === 0) return { files: [], count: 0, notices };
  const text = await checksText(checks, HEADING);
  const notebook = await checksNotebook({ set: await parseChecks(text), project: '.' });
  const files = [
    { path: CHECKS_FILE, text },
    { path: 'checks.ipynb', text: notebook },
  ];
  return { files: files.filter(({ path }) => !has(path)), count: checks.length, notices };
}

/** Proposals for what the project does not check yet. */
export async function answerProposals(
  workspace: Workspace,
  project: Project,
  save: boolean,
  run: RunOptions,
) {
  const existing = project.folder === undefined && !save ? undefined : await checksOrNone(project);
  const { checks, notices } = await propose(await connectedContext(workspace, run), run);
  const covers = (old: Check, proposed: Check) =>
    old.id === proposed.id ||
    (old.written.kind === proposed.written.kind &&
      old.days === proposed.days &&
      old.table?.toLowerCase() === proposed.table?.toLowerCase() &&
      proposed.columns.every((column) => old.columns.includes(column)));
  const fresh = checks.filter(
    (check) => !existing?.checks.some((old) => covers(old, defineCheck(check))),
  );
  if (fresh.length === 0)
    return createAnswer({ text: 'There is nothing more to propose.', notices });
  const yaml = await checksText(fresh, HEADING);
  const ending = save
    ? await saveChecks(workspace, project, await parseChecks(yaml))
    : `--save adds them to ${CHECKS_FILE}.`;
  return createAnswer({
    columns: [{ name: 'proposed', type: 'text', nativeType: 'VARCHAR' }],
    rows: [[yaml]],
    text: `${counted(fresh.length, 'check')} that the data passes today. ${ending}`,
    notices,
  });
}
