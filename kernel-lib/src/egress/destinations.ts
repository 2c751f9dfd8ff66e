import { AskbookError } from '../protocol/index.js';
import type { PartKind, PromptMessage } from './prompt.js';

export type Destination = 'this-machine' | 'elsewhere';

/** The one table of which part of a prompt may go where. */
const MAY_REACH: Readonly<Record<PartKind, readonly Destination[]>> = {
  instruction: ['this-machine'],
  schema: ['this-machine'],
  definition: ['this-machine'],
  question: ['this-machine'],
  sql: ['this-machine'],
  'error-kind': ['this-machine'],
  'error-text': ['this-machine'],
  values: ['this-machine'],
  rows: ['this-machine'],
};

/** A message as a model takes it. */
export interface ReleasedMessage {
  readonly role: PromptMessage['role'];
  readonly content: string;
}

/** Turns a prompt into text for a destination, or throws if any part may not go there. */
export function releasePrompt(
  messages: readonly PromptMessage[],
  destination: Destination,
): ReleasedMessage[] {
  const barred = messages
    .flatMap(({ parts }) => parts)
    .find(({ kind }) => !MAY_REACH[kind].includes(destination));
  if (barred) {
    throw new AskbookError(
      'egress-refused',
      `The "${barred.kind}" part of a prompt may not leave this machine.`,
      'Use the embedded model, or Ollama on this machine.',
    );
  }
  return messages.map(({ role, parts }) => ({
    role,
    content: parts.map(({ text }) => text).join('\n'),
  }));
}
