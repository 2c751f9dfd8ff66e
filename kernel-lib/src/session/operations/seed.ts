import { z } from 'zod';
import { AskbookError, createAnswer } from '../../protocol/index.js';
import { counted } from '../../semantic/index.js';
import { listing } from '../listing.js';
import { defineOperation } from '../operation.js';
import { generatedData } from '../project.js';

export const seed = defineOperation({
  summary: "Copy an example project's generated data into an empty PostgreSQL database",
  example: 'seed postgres://localhost/retail',
  input: z.strictObject({
    url: z.string().regex(/^postgres(ql)?:\/\//, 'expected a postgres:// URL'),
  }),
  argument: 'url',
  permission: 'configure',
  commandOnly: true,
  async handle(workspace, { url }, { signal }) {
    const project = await workspace.currentProject();
    const file = await generatedData(project, workspace.today(project), signal);
    if (file === undefined) {
      throw new AskbookError(
        'usage',
        'This project generates no data.',
        'Name one that does, such as semantic/retail.',
      );
    }
    const { copyToPostgres } = await import('../../ingest/index.js');
    const tables = await copyToPostgres({ file, url, signal });
    return createAnswer({
      ...listing(tables.map(({ name, rowCount }) => ({ table: name, rows: rowCount }))),
      text: `Copied ${counted(tables.length, 'table')}.`,
    });
  },
});
