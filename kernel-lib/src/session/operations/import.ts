import { z } from 'zod';
import { defineOperation } from '../operation.js';

export const importOperation = defineOperation({
  summary: 'Add the definitions of a dbt project, manifest or OSI file to the project',
  example: 'import ../dbt/models',
  input: z.strictObject({ paths: z.array(z.string().min(1)).min(1) }),
  argument: 'paths',
  permission: 'configure',
  async handle(workspace, { paths }, run) {
    const { importDefinitions } = await import('../own-data/import-definitions.js');
    return importDefinitions(workspace, paths, run);
  },
});
