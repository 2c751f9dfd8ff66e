import { releasePrompt, type PromptMessage, type ReleasedMessage } from '../egress/index.js';
import { AskbookError } from '../protocol/index.js';

/** More would cost gigabytes of memory, for prompts that a CPU takes minutes to read. */
const LARGEST_CONTEXT = 8192;
const MOST_CHARACTERS_A_TOKEN = 16;

export const usableContext = (trainedTokens: number): number =>
  Math.min(trainedTokens, LARGEST_CONTEXT);

export function promptTooLarge(contextTokens: number): AskbookError {
  return new AskbookError(
    'too-large',
    `The prompt does not fit the model's context of ${contextTokens} tokens.`,
    'Ask a shorter question, or connect fewer tables.',
  );
}

export const lengthOf = (messages: readonly ReleasedMessage[]): number =>
  messages.reduce((sum, { content }) => sum + content.length, 0);

/** The prompt as text for a local model. One that cannot possibly fit is refused at once. */
export function localPrompt(
  prompt: readonly PromptMessage[],
  contextTokens: number,
): ReleasedMessage[] {
  const messages = releasePrompt(prompt, 'this-machine');
  if (lengthOf(messages) <= contextTokens * MOST_CHARACTERS_A_TOKEN) return messages;
  throw promptTooLarge(contextTokens);
}
