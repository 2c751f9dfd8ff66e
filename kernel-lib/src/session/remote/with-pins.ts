import { z } from 'zod';
import { pinKey, pinSchema } from '../../agent/index.js';
import type { Answer } from '../../protocol/index.js';
import type { PinFile } from '../replay/pin-file.js';
import { replaysAsPinned } from '../replay/as-pinned.js';
import type { Workspace } from '../workspace.js';

const changesSchema = z.array(z.object({ key: z.string(), pin: pinSchema.optional() })).max(100);

/** Asks a server with the notebook's pins for its data, and saves those that come back. */
export async function withPins(
  workspace: Workspace,
  { file, data }: { readonly file: PinFile; readonly data: string },
  input: Record<string, unknown>,
  ask: (input: Record<string, unknown>) => Promise<Answer & { readonly pinned?: unknown }>,
): Promise<Answer> {
  const own = new Map([...(await file.byKey())].filter(([, pin]) => pin.data === data));
  const asPinned = input.asPinned ?? (!input.fresh && replaysAsPinned(workspace.env));
  const { pinned = [], ...answer } = await ask({ ...input, asPinned, pins: [...own.values()] });
  const notices = [...answer.notices];
  const changes = changesSchema.safeParse(pinned).data;
  if (!changes) notices.push("This answer is not pinned: the server's pin cannot be read here.");
  for (const { key, pin } of changes ?? []) {
    // A server has no say over the pins of other data.
    const isOwn = pin ? pin.data === data && pinKey(pin) === key : own.has(key);
    if (isOwn) notices.push(...(await file.save(key, pin)));
  }
  return { ...answer, notices: [...new Set(notices)] };
}
