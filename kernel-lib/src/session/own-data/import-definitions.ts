import { join, resolve } from 'node:path';
import { writeNewFiles } from '../../disk/index.js';
import { markPersonal } from '../../grounding/index.js';
import { AskbookError, createAnswer } from '../../protocol/index.js';
import type { Answer, Catalog, RunOptions } from '../../protocol/index.js';
import { counted, cubeFiles, cubeTable, importModel, loadModel } from '../../semantic/index.js';
import type { SemanticModel } from '../../semantic/index.js';
import { listing } from '../listing.js';
import { isProjectFolder, nearestProject } from '../project.js';
import type { Workspace } from '../workspace.js';
import { givenSources, withBareConnection } from '../data/bare-connection.js';
import { place } from '../files/paths.js';
import { settingsFile } from './settings-file.js';

const HEADING = 'Written by `askbook import`. This file is yours to edit.';

export async function importDefinitions(
  workspace: Workspace,
  paths: readonly string[],
  run: RunOptions,
): Promise<Answer> {
  const { cwd, options } = workspace;
  const named = options.project === undefined ? nearestProject(cwd) : resolve(cwd, options.project);
  const folder = (await workspace.openConnection())?.project.folder ?? named ?? cwd;
  const sources = await givenSources(workspace);
  const isNew = !isProjectFolder(folder);
  const notices: string[] = [];
  const catalog = await readCatalog(workspace, isNew, sources, run).catch((error: unknown) => {
    // The project's own database may be out of reach from here. Data that was just named may not.
    if (
      !(error instanceof AskbookError) ||
      sources.length > 0 ||
      error.problem.code === 'bad-project'
    )
      throw error;
    notices.push(`Table names and column types were not looked up. ${error.problem.cause}`);
    return undefined;
  });

  const { model, omissions } = await importModel(
    paths.map((path) => resolve(cwd, path)),
    catalog,
  );
  await refuseNamesakes(model, folder);
  const settings = isNew ? await settingsFile(folder, sources, workspace) : undefined;
  const files = await cubeFiles(markPersonal(model), HEADING);
  run.signal?.throwIfAborted();
  await writeNewFiles(folder, settings ? [...files, settings.file] : files);

  const absent = model.cubes.filter(
    (cube) => catalog && 'table' in cube.from && !cubeTable(cube, catalog),
  );
  if (absent.length > 0) {
    notices.push(
      `The connected data has no table for: ${absent.map(({ name }) => name).join(', ')}.`,
    );
  }
  const measures = model.cubes.flatMap((cube) => cube.measures).filter((measure) => measure.public);
  return createAnswer({
    ...listing(
      omissions.map(({ what, reason, ...at }) => ({
        'left out': what,
        reason,
        source: place(cwd, at),
      })),
    ),
    text:
      `Wrote ${counted(model.cubes.length, 'cube')} with ${counted(measures.length, 'measure')} to ${place(cwd, { file: join(folder, 'model') })}. ` +
      (omissions.length > 0
        ? `Left out: ${omissions.length}, as listed. `
        : 'Nothing was left out. ') +
      'Check them against the data with `askbook validate`.',
    notices: [...notices, ...(settings?.notices ?? [])],
  });
}

async function readCatalog(
  workspace: Workspace,
  isNew: boolean,
  sources: readonly string[],
  run: RunOptions,
): Promise<Catalog | undefined> {
  if (isNew && sources.length === 0) return undefined;
  if (isNew)
    return withBareConnection(workspace, sources, run, (connection) => connection.catalog());
  const connection = await workspace.connection(run);
  return connection.sources.length > 0 ? connection.catalog() : undefined;
}

async function refuseNamesakes({ cubes }: SemanticModel, folder: string): Promise<void> {
  const names = new Set(cubes.map(({ name }) => name));
  const taken = (await loadModel(folder)).cubes.filter(({ name }) => names.has(name.toLowerCase()));
  if (taken.length === 0) return;
  throw new AskbookError(
    'usage',
    `The project already defines ${taken.map(({ name }) => name).join(', ')}, so nothing was written.`,
    'Move their files out of model/, or import into a new folder with --project.',
  );
}
