import { z } from 'zod';
import { createAnswer, type RunOptions } from '../../protocol/index.js';
import { listing } from '../listing.js';
import { defineOperation } from '../operation.js';
import type { Workspace } from '../workspace.js';

const loadAgent = () => import('../../agent/index.js');
const forSidebar = { argument: '', permission: 'browse', commOnly: true, served: true } as const;

/** The sidebar drops these requests freely, which must not stop a connection that a cell waits for. */
async function knowledgeOf(workspace: Workspace, run: RunOptions) {
  return (await workspace.subject()).knowledge(run);
}

export const catalog = defineOperation({
  ...forSidebar,
  summary: 'List the metrics, dimensions, tables and columns',
  example: 'catalog',
  input: z.strictObject({}),
  async handle(workspace, _, run) {
    const knowledge = await knowledgeOf(workspace, run);
    return createAnswer(listing((await loadAgent()).catalogEntries(knowledge)));
  },
});

export const suggest = defineOperation({
  ...forSidebar,
  summary: 'Suggest what to ask next, of the questions that need no model',
  example: 'suggest',
  input: z.strictObject({}),
  async handle(workspace, _, run) {
    await knowledgeOf(workspace, run);
    const { openAgent } = await import('../asking/open-agent.js');
    const { context } = await openAgent(workspace, run);
    return createAnswer(await (await loadAgent()).nextQuestions(context));
  },
});

export const complete = defineOperation({
  ...forSidebar,
  summary: 'Complete the name or value with which a question ends',
  example: 'complete revenue in the We',
  input: z.strictObject({ text: z.string().max(2000) }),
  // It shows stored values.
  permission: 'query',
  async handle(workspace, { text }, run) {
    const knowledge = await knowledgeOf(workspace, run);
    await knowledge.grounder.prepare(run.signal);
    return createAnswer(listing((await loadAgent()).completions(text, knowledge)));
  },
});

export const pin = defineOperation({
  ...forSidebar,
  summary: 'Pin questions that were asked in the sidebar',
  example: 'pin',
  input: z.strictObject({ pins: z.array(z.unknown()).max(100) }),
  permission: 'configure',
  // Pins are beside the notebook.
  served: false,
  async handle(workspace, { pins }) {
    const { savePins } = await import('../replay/deferred-pins.js');
    return createAnswer({ notices: await savePins(workspace, pins) });
  },
});
