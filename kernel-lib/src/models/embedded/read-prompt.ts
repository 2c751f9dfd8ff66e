import type { Token } from 'node-llama-cpp';
import type { ReleasedMessage } from '../../egress/index.js';
import { promptTooLarge } from '../context-limit.js';
import type { Engine } from './engine.js';

/** Tells the parent that work goes on, and throws if the job was cancelled. */
export type CheckIn = () => void;

/** Kept free, because a full context makes node-llama-cpp drop its beginning without a word. */
const SPARE_TOKENS = 8;

/** How many tokens can follow the prompt. Throws if none can. */
export function roomAfter({ contextTokens }: Engine, prompt: readonly Token[]): number {
  const room = contextTokens - SPARE_TOKENS - prompt.length;
  if (room < 1) throw promptTooLarge(contextTokens);
  return room;
}

/** Makes the sequence hold exactly `tokens`, reading only what follows the prefix that it has. */
export async function readTokens({ sequence, stride }: Engine, tokens: Token[], checkIn: CheckIn) {
  await sequence.adaptStateToTokens(tokens, false);
  for (let at = sequence.nextTokenIndex; at < tokens.length; at += stride) {
    checkIn();
    await sequence.evaluateWithoutGeneratingNewTokens(tokens.slice(at, at + stride));
  }
}

/** Has the leading messages in the cache: from memory, else from disk, else by reading them. */
export async function readPrefix(
  engine: Engine,
  messages: readonly ReleasedMessage[],
  checkIn: CheckIn,
): Promise<void> {
  const { sequence, states, tokenize } = engine;
  // The prefix is whatever two different questions have in common.
  const asking = (content: string): Token[] => tokenize([...messages, { role: 'user', content }]);
  const [one, other] = [asking('a'), asking('?')];
  const shared = one.findIndex((token, index) => token !== other[index]);
  const prefix = one.slice(0, shared);
  roomAfter(engine, prefix);

  const held = (): boolean => sequence.compareContextTokens(prefix).firstDifferentIndex >= shared;
  if (!held()) await states.load(sequence, prefix);
  if (held() && (await states.has(prefix))) return;
  await readTokens(engine, prefix, checkIn);
  await states.save(sequence, prefix);
}
