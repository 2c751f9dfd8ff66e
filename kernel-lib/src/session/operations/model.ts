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
    const project = await workspace.currentProject();
    const { models, env } = workspace;
    const problem = name ? await models.choose(name, project, signal) : undefined;
    if (problem) return problemAnswer(problem, { status: 'failed' });
    if (name && workspace.options.readAhead) workspace.readAheadSoon();
    const { listModels } = await import('../../models/index.js');
    const available = name
      ? []
      : [...(await listModels({ env })), ...(await models.endpoints(project, signal))];
    const table = listing(available.map(({ name, where }) => ({ model: name, where })));
    const cloud = await models.cloud(project, signal);
    const local = await models.current(project, signal);
    if (cloud && 'identity' in cloud) {
      const standIn = local.model
        ? `${local.model.identity.name} words results here, and stands in for it.`
        : 'No local model can stand in for it.';
      const text = `Using ${cloud.identity.name}, in the cloud, for plans and SQL. ${standIn}`;
      return createAnswer({ ...table, text, model: cloud.identity });
    }
    const passedOver = cloud ? [`${cloud.cause} ${cloud.remedy}`] : [];
    return createAnswer({
      ...table,
      ...(local.model
        ? {
            text: `Using ${local.model.identity.name}.`,
            model: local.model.identity,
            notices: [...passedOver, ...local.notices],
          }
        : { text: `${local.problem.cause} ${local.problem.remedy}`, notices: passedOver }),
    });
  },
});
