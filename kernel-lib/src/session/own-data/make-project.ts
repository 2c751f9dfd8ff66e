import { existsSync } from 'node:fs';
import { join, relative } from 'node:path';
import { writeNewFiles } from '../../disk/index.js';
import { inferModel } from '../../grounding/index.js';
import { AskbookError, createAnswer, type Answer, type RunOptions } from '../../protocol/index.js';
import { counted, cubeFiles, loadModel, type Cube } from '../../semantic/index.js';
import { firstChecks } from '../checking/answer-proposals.js';
import { listing } from '../listing.js';
import { isProjectFolder, PROJECT_FILE } from '../project.js';
import type { Workspace } from '../workspace.js';
import { givenSources, withBareConnection } from '../data/bare-connection.js';
import { settingsFile } from './settings-file.js';

const HEADING = `Inferred by \`askbook init\` from names, types and keys. This file is yours to edit.
Answers show a meaning as inferred until you remove its \`inferred: true\`.`;
/** Longer than before a question, since the files are made once and kept. */
const BUDGET_MS = 30_000;

export async function makeProject(
  workspace: Workspace,
  folder: string,
  run: RunOptions,
): Promise<Answer> {
  await refuseExisting(folder);
  const given = await givenSources(workspace);
  if (given.length === 0 && !existsSync(folder)) {
    throw new AskbookError(
      'not-connected',
      'No data was given.',
      'Name it with --db, or %connect first.',
    );
  }
  const sources = given.length > 0 ? given : [folder];
  const notices: string[] = [];
  const { model, checks } = await withBareConnection(
    workspace,
    sources,
    run,
    async (connection) => {
      notices.push(...connection.notices);
      run.onEvent?.({ kind: 'step', label: 'Looking for keys and joins' });
      const catalog = await connection.catalog();
      const model = await inferModel({
        catalog,
        tables: catalog.tables,
        query: (sql, signal) => connection.query(sql, { signal }),
        signal: run.signal,
        budgetMs: BUDGET_MS,
        notify: (notice) => notices.push(notice),
      });
      return { model, checks: await firstChecks(workspace, { connection, model, folder }, run) };
    },
  );
  if (model.cubes.length === 0) {
    const remedy = 'Check the source, and that this database user may read its tables.';
    throw new AskbookError('bad-source', 'The data has no tables.', remedy);
  }
  const settings = await settingsFile(folder, sources, workspace);
  const files = await cubeFiles(model, HEADING);
  run.signal?.throwIfAborted();
  await writeNewFiles(folder, [...files, ...checks.files, settings.file]);
  const joins = model.cubes.flatMap((cube) => cube.joins).length;
  const where = relative(workspace.cwd, folder) || 'this folder';
  return createAnswer({
    ...listing(model.cubes.map(summary)),
    text:
      `Made a project in ${where}: ${counted(model.cubes.length, 'cube')} and ${counted(joins, 'join')}. ` +
      'Review the files in model/, the personal columns above all.' +
      (checks.count > 0 ? ` checks.yaml proposes ${counted(checks.count, 'check')}.` : ''),
    notices: [...notices, ...checks.notices, ...settings.notices],
  });
}

async function refuseExisting(folder: string): Promise<void> {
  const hasModel = () => loadModel(folder).then(({ cubes }) => cubes.length > 0);
  const found = isProjectFolder(folder) ? PROJECT_FILE : (await hasModel()) && 'model';
  if (!found) return;
  const cause = `${join(folder, found)} exists already, so nothing was written.`;
  throw new AskbookError('usage', cause, 'Give another folder, and copy over what you want.');
}

function summary({ name, dimensions, measures, joins }: Cube) {
  const names = (members: readonly { name: string }[]) => members.map((one) => one.name).join(', ');
  return {
    cube: name,
    key: names(dimensions.filter(({ primaryKey }) => primaryKey)),
    joins: joins.map(({ to }) => to).join(', '),
    measures: names(measures),
    personal: names(dimensions.filter(({ personal }) => personal)),
  };
}
