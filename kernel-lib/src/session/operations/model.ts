import { z } from 'zod';
import { createAnswer, problemAnswer } from '../../protocol/index.js';
import { listing } from '../listing.js';
import { defineOperation } from '../operation.js';

export const model = defineOperation({
  summary: 'List the language models, or switch to one',
  example: 'model ollama:qwen2.5-coder',
  input: z.strictObject({ name: z.string().trim().optional() }),
  argument: 'name',
  permission: 'configure',
  sessionOnly: true,
  async handle(workspace, { name }, { signal }) {
    const project = (await workspace.openConnection())?.project ?? (await workspace.project());
    const opened = name
      ? await workspace.models.choose(name, signal)
      : await workspace.models.current(project, signal);
    if (name && name !== 'none' && !opened.model) {
      return problemAnswer(opened.problem, { status: 'failed' });
    }
    if (name && workspace.options.readAhead) workspace.readAheadSoon();
    const { listModels } = await import('../../models/index.js');
    const available = name ? [] : await listModels({ env: workspace.env });
    return createAnswer({
      ...listing(available.map(({ name, where }) => ({ model: name, where }))),
      ...(opened.model
        ? {
            text: `Using ${opened.model.identity.name}.`,
            model: opened.model.identity,
            notices: opened.notices,
          }
        : { text: `${opened.problem.cause} ${opened.problem.remedy}` }),
    });
  },
});
