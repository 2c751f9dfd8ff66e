import type { ChatRequest } from 'ollama/browser';
import type { PromptMessage } from '../../egress/index.js';
import { AskbookError, type ModelIdentity } from '../../protocol/index.js';
import { lengthOf, localPrompt, promptTooLarge, usableContext } from '../context-limit.js';
import type { LanguageModel, Reply, ReplyRequest } from '../language-model.js';
import { isSmall, type ModelFacts } from '../merit.js';
import { ReplyText } from '../reply-text.js';
import { watchCall } from '../watch-call.js';
import { ollamaClient } from './client.js';
import { defuseSpecialTokens } from './special-tokens.js';

/** Ollama is silent while it reads, and a small CPU reads about 30 characters a second. */
const READING_MS_A_CHARACTER = 40;
/** A server that ignores the limit on tokens is cut off at this many times as many pieces. */
const MOST_PIECES_A_TOKEN = 4;
const REMEMBERED_PREFIXES = 16;

export class OllamaModel implements LanguageModel {
  readonly identity: ModelIdentity;
  readonly contextTokens: number;
  readonly isSmall: boolean;
  readonly #address: URL;
  readonly #env: NodeJS.ProcessEnv;
  readonly #closed = new AbortController();
  /** Prefixes that the server has read. Should it forget one, the next reply reads it again. */
  #known: string[] = [];
  #reading: Promise<unknown> = Promise.resolve();

  constructor(model: ModelFacts, address: URL, env: NodeJS.ProcessEnv) {
    this.identity = { where: 'local', name: model.name.replace(/:latest$/, '') };
    this.contextTokens = usableContext(model.trainedContext);
    this.isSmall = isSmall(model);
    this.#address = address;
    this.#env = env;
  }

  async reply(request: ReplyRequest): Promise<Reply> {
    await this.#afterReading(request.signal);
    return this.#chat(request);
  }

  async readAhead(prefix: readonly PromptMessage[], signal?: AbortSignal): Promise<void> {
    const key = JSON.stringify(prefix);
    const read = async (): Promise<void> => {
      if (this.#known.includes(key)) return;
      const question = { role: 'user', parts: [{ kind: 'instruction', text: '?' }] } as const;
      await this.#chat({ messages: [...prefix, question], maxTokens: 1, signal });
      this.#known = [key, ...this.#known].slice(0, REMEMBERED_PREFIXES);
    };
    const done = this.#reading.then(read);
    this.#reading = done.catch(() => undefined);
    await this.#afterReading(signal);
    await done;
  }

  close(): Promise<void> {
    this.#closed.abort();
    return Promise.resolve();
  }

  /** A second request in flight would get a slot of its own, and read the prefix again. */
  async #afterReading(signal?: AbortSignal): Promise<void> {
    const watch = { env: {}, signals: [signal], graceMs: Infinity };
    await watchCall(watch, () => this.#reading);
  }

  async #chat(request: ReplyRequest): Promise<Reply> {
    const text = new ReplyText(request);
    const messages = localPrompt(request.messages, this.contextTokens);
    if (text.opening) messages.push({ role: 'assistant', content: text.opening });
    const body: ChatRequest & { truncate: false; shift: false } = {
      model: this.identity.name,
      messages: messages.map(({ role, content }) => ({
        role,
        content: defuseSpecialTokens(content),
      })),
      format: request.schema,
      think: false,
      truncate: false,
      shift: false,
      keep_alive: '30m',
      options: {
        // Constant, because a change reloads the model.
        num_ctx: this.contextTokens,
        num_predict: request.maxTokens,
        temperature: request.temperature ?? 0,
        // SQL has to repeat names, which these would punish.
        repeat_penalty: 1,
        presence_penalty: 0,
        ...(request.stop?.length && !request.schema && { stop: request.stop.filter(Boolean) }),
      },
    };
    const signals = [request.signal, this.#closed.signal];
    const graceMs = lengthOf(messages) * READING_MS_A_CHARACTER;
    return watchCall({ env: this.#env, signals, graceMs }, (signal, alive) =>
      this.#stream(body, text, signal, alive).catch((error: unknown) => {
        throw this.#failure(error);
      }),
    );
  }

  async #stream(body: ChatRequest, text: ReplyText, signal: AbortSignal, alive: () => void) {
    const client = await ollamaClient(this.#address, signal);
    let reply: Omit<Reply, 'text'> = { finish: 'stop', promptTokens: 0, replyTokens: 0 };
    const mostPieces = MOST_PIECES_A_TOKEN * (body.options?.num_predict ?? Infinity);
    for await (const chunk of await client.chat({ ...body, stream: true })) {
      signal.throwIfAborted();
      alive();
      const piece = (chunk as { message?: { content?: unknown } }).message?.content;
      if (typeof piece !== 'string') throw new Error('its reply is not a chat message');
      const cut = text.add(piece) ?? (reply.replyTokens > mostPieces ? 'length' : undefined);
      if (chunk.done) {
        const { prompt_eval_count = 0, eval_count = 0 } = chunk as Partial<typeof chunk>;
        // A server that ignores `truncate` fills the context to the brim.
        if (prompt_eval_count >= this.contextTokens - 1) throw promptTooLarge(this.contextTokens);
        const finish = cut ?? (chunk.done_reason === 'length' ? 'length' : 'stop');
        reply = { finish, promptTokens: prompt_eval_count, replyTokens: eval_count };
      } else {
        reply = { ...reply, finish: cut ?? 'stop', replyTokens: reply.replyTokens + 1 };
        if (cut) break;
      }
    }
    return { ...reply, text: text.end() };
  }

  #failure(error: unknown): unknown {
    if (error instanceof AskbookError || !(error instanceof Error)) return error;
    if (/exceeds?\b.*\bcontext/i.test(error.message)) return promptTooLarge(this.contextTokens);
    const reason = (error.cause instanceof Error ? error.cause : error).message.replace(/\.$/, '');
    return new AskbookError(
      'model-failed',
      `Ollama failed to answer with ${this.identity.name}: ${reason}.`,
      'See that Ollama is running and has the memory for this model, then ask again.',
      { cause: error },
    );
  }
}
