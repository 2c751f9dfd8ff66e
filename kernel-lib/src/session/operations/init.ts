import { resolve } from 'node:path';
import { z } from 'zod';
import { defineOperation } from '../operation.js';

export const init = defineOperation({
  summary: 'Make a project from the data: keys, joins, measures and personal columns',
  example: 'init my-project',
  input: z.strictObject({ folder: z.string().trim().optional() }),
  argument: 'folder',
  permission: 'configure',
  async handle(workspace, { folder }, run) {
    const { makeProject } = await import('../own-data/make-project.js');
    return makeProject(
      workspace,
      resolve(workspace.cwd, folder ?? workspace.options.project ?? '.'),
      run,
    );
  },
});
