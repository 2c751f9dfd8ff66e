import { partOf, stablePrefix } from '../../agent/index.js';
import { openPins } from '../replay/pinning.js';
import type { Workspace } from '../workspace.js';
import { openAgent } from './open-agent.js';

/** Does the slow part of a first question before it is asked. */
export async function readAhead(workspace: Workspace, signal: AbortSignal): Promise<void> {
  const receipt = workspace.ledger.newReceipt();
  const { subject, knowledge, context } = await openAgent(workspace, { signal, receipt });
  await knowledge.grounder.prepare(signal);
  await (await subject.verified?.index())?.prepare(context);
  // A pinned notebook is taken to need no model, until it asks something new.
  const pins = await openPins(workspace, subject, context);
  subject.isReplaying ??= [...(pins?.byKey.values() ?? [])].some(({ data }) => data === pins?.data);
  if (subject.isReplaying) return;
  // Beside a cloud model the local one may never be needed.
  const cloud = await context.openCloud();
  if (cloud && !('code' in cloud)) return;
  const { model } = await context.openModel();
  const first = knowledge.team?.specialists.slice(0, 1);
  const prefix =
    model && (stablePrefix(knowledge, model) ?? stablePrefix(partOf(knowledge, first), model));
  if (prefix) await model.readAhead(prefix, signal);
}
