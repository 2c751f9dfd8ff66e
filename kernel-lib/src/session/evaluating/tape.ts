import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { recordedReply, type RecordedReply } from '../../evals/index.js';
import type { Reply } from '../../models/index.js';
import { AskbookError } from '../../protocol/index.js';
import { checksum } from '../checksum.js';
import { writeWhole } from './write-whole.js';

const SILENT = { text: '', finish: 'stop', promptTokens: 0, replyTokens: 0 } as const;

export const checksumOf = (value: unknown) => checksum(JSON.stringify(value), 24);

/** Notes each of a model's replies, and gives those of a cache or a recorded run in its place. */
export class Tape {
  replies: RecordedReply[] = [];
  /** The prompts of this question for which the recording had no reply. */
  missing = 0;
  /** What the replies that came from the cache took when they were written. */
  savedMs = 0;
  cached = 0;
  #recorded: readonly RecordedReply[] = [];

  constructor(readonly cache?: string) {}

  /** Starts on the next question, with its replies if this is a replay. */
  rewind(recorded: readonly RecordedReply[] = []): void {
    [this.replies, this.missing, this.savedMs, this.#recorded] = [[], 0, 0, recorded];
  }

  play(request: unknown): RecordedReply {
    const prompt = checksumOf(request);
    const earlier = this.replies.filter((each) => each.prompt === prompt).length;
    const reply = this.#recorded.filter((each) => each.prompt === prompt)[earlier];
    if (!reply) {
      this.missing++;
      const cause = 'The run has no recorded reply to this prompt.';
      throw new AskbookError('model-failed', cause, 'Record it again.');
    }
    this.replies.push(reply);
    return reply;
  }

  async record<Written extends Reply>(request: unknown, write: () => Promise<Written>) {
    const [prompt, started] = [checksumOf(request), performance.now()];
    const note = (reply: Omit<RecordedReply, 'prompt' | 'ms'>) =>
      this.replies.push({ prompt, ...reply, ms: Math.round(performance.now() - started) });
    try {
      const written = await write();
      const { text, finish, promptTokens, replyTokens } = written;
      note({ text, finish, promptTokens, replyTokens });
      return written;
    } catch (error) {
      if (error instanceof AskbookError)
        note({ ...SILENT, problem: error.problem, fault: (error as { kind?: string }).kind });
      throw error;
    }
  }

  /** `prepare` is work that only a new reply needs, and that counts in no reply's time. */
  async recall(request: unknown, write: () => Promise<Reply>, prepare: () => Promise<void>) {
    if (this.cache === undefined) return this.record(request, write);
    const file = join(this.cache, `${checksumOf(request)}.v1.json`);
    const kept = await readFile(file, 'utf8')
      .then((text) => recordedReply.parse(JSON.parse(text)))
      .catch(() => undefined);
    if (kept) {
      this.replies.push(kept);
      this.savedMs += kept.ms;
      this.cached++;
      return kept;
    }
    await prepare();
    const written = await this.record(request, write);
    await writeWhole(file, JSON.stringify(this.replies.at(-1)));
    return written;
  }
}
