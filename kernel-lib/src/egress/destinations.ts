import { AskbookError } from '../protocol/index.js';
import { Cleared } from './cloud/cleared.js';
import { MAY_LEAVE } from './may-leave.js';
import type { PromptMessage, PromptPart } from './prompt.js';

/** `trusted` is an endpoint that the user has declared to be as good as this machine. */
type Destination = 'this-machine' | 'trusted' | 'elsewhere';

/** A message as a model takes it. */
export interface ReleasedMessage {
  readonly role: PromptMessage['role'];
  readonly content: string;
}

/** A part's text for a destination. Throws if it may not go there. */
export function releasePart(part: PromptPart, destination: Destination): string {
  const mayLeave = MAY_LEAVE[part.kind] === 'once-cleared' && Cleared.is(part);
  if (destination !== 'elsewhere' || mayLeave) return part.text;
  throw new AskbookError(
    'egress-refused',
    `This "${part.kind}" part of a prompt may not leave this machine.`,
    'Use the embedded model, or Ollama on this machine.',
  );
}

/** Turns a prompt into text for a destination, or throws if any part may not go there. */
export function releasePrompt(
  messages: readonly PromptMessage[],
  destination: Destination,
): ReleasedMessage[] {
  return messages.map(({ role, parts }) => ({
    role,
    content: parts.map((part) => releasePart(part, destination)).join('\n'),
  }));
}
