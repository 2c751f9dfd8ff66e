import { randomInt } from 'node:crypto';
import { LlamaGrammarEvaluationState, type LlamaModel, type Token } from 'node-llama-cpp';
import type { Reply } from '../language-model.js';
import { ReplyText } from '../reply-text.js';
import type { Engine } from './engine.js';
import { grammarSchema, isWholeJson } from './json-grammar.js';
import { readTokens, roomAfter, type CheckIn } from './read-prompt.js';
import type { ReplyJob } from './worker-messages.js';

const LONGEST_CHARACTER_TOKENS = 4;

async function grammarState(model: LlamaModel, schema: ReplyJob['schema']) {
  if (!schema) return undefined;
  const grammar = await model.llama.createGrammarForJsonSchema(grammarSchema(schema) as never);
  return new LlamaGrammarEvaluationState({ model, grammar });
}

export async function writeReply(
  engine: Engine,
  job: ReplyJob,
  checkIn: CheckIn,
  onText: (piece: string) => void,
): Promise<Reply> {
  const { sequence } = engine;
  const text = new ReplyText({ ...job, onText });
  const prompt = engine.tokenize(job.messages, text.opening);
  const mostTokens = Math.min(job.maxTokens, roomAfter(engine, prompt));
  const sampling = {
    temperature: job.temperature ?? 0,
    seed: randomInt(2 ** 31),
    grammarEvaluationState: await grammarState(sequence.model, job.schema),
  };
  // The last stretch is read by the pass that also gives the first token, which saves a pass.
  const held = Math.min(
    sequence.compareContextTokens(prompt).firstDifferentIndex,
    prompt.length - 1,
  );
  const lastStretch = prompt.length - 1 - ((prompt.length - 1 - held) % engine.stride);
  await readTokens(engine, prompt.slice(0, lastStretch), checkIn);
  checkIn();

  const tokens: Token[] = [...prompt];
  let decoded = tokens.length;
  let written = '';
  let finish: Reply['finish'] | undefined;
  for await (const token of sequence.evaluate(prompt.slice(lastStretch), sampling)) {
    checkIn();
    tokens.push(token);
    const before = tokens.slice(Math.max(0, decoded - LONGEST_CHARACTER_TOKENS), decoded);
    const piece = sequence.model.detokenize(tokens.slice(decoded), false, before);
    // A character can span several tokens.
    if (!piece.endsWith('\uFFFD') || tokens.length - decoded > LONGEST_CHARACTER_TOKENS) {
      decoded = tokens.length;
      written += piece;
      finish = text.add(piece);
    }
    if (job.schema && isWholeJson(written)) finish = 'stop';
    if (tokens.length - prompt.length >= mostTokens) finish ??= 'length';
    if (finish) break;
  }
  const replyTokens = tokens.length - prompt.length;
  return { text: text.end(), finish: finish ?? 'stop', promptTokens: prompt.length, replyTokens };
}
