import { EndpointFault, worded, type PromptMessage, type Receipt } from '../../egress/index.js';
import type { RunHeader } from '../../evals/index.js';
import { estimateTokens } from '../../models/index.js';
import type { CloudModel, CloudRequest, LanguageModel } from '../../models/index.js';
import type { OpenedModel, ReplyRequest } from '../../models/index.js';
import { AskbookError, type Problem } from '../../protocol/index.js';
import { ModelChoice } from '../model-choice.js';
import type { Project } from '../project.js';
import type { Workspace } from '../workspace.js';
import type { Tape } from './tape.js';

const NO_MODEL: Problem = {
  code: 'no-model',
  cause: 'This run has no model.',
  remedy: 'Choose one with `--model`.',
};

const textsOf = (messages: readonly PromptMessage[]) =>
  messages.map(({ role, parts }) => [role, parts.map(({ text }) => text).join('\n')]);

function localPrompt(name: string, request: ReplyRequest) {
  const { messages, maxTokens, temperature = 0, stop, replyStart, schema } = request;
  return [name, textsOf(messages), maxTokens, temperature, stop, replyStart, schema];
}

/** Without the model's own earlier words: only egress can clear those, and a replay has none. */
function cloudPrompt(name: string, { messages, maxTokens, schema }: CloudRequest) {
  return [
    name,
    textsOf(messages.filter(({ role }) => role !== 'assistant')),
    maxTokens,
    schema?.text,
  ];
}

/** Real models, with each of their replies put on the tape. It leaves them open. */
export class RecordingModels extends ModelChoice {
  constructor(
    { env, ledger }: Workspace,
    private readonly real: ModelChoice,
    private readonly tape: Tape,
  ) {
    super(undefined, env, ledger);
  }

  override async current(project: Project, signal?: AbortSignal, receipt?: Receipt) {
    const opened = await this.real.current(project, signal, receipt);
    return opened.model ? { ...opened, model: recording(opened.model, this.tape) } : opened;
  }

  override async cloud(project: Project, signal?: AbortSignal, receipt?: Receipt) {
    const cloud = await this.real.cloud(project, signal, receipt);
    if (!cloud || 'code' in cloud) return cloud;
    const ask = (request: CloudRequest) =>
      this.tape.record(cloudPrompt(cloud.identity.name, request), async () => {
        const reply = await cloud.ask(request);
        const promptTokens = estimateTokens(textsOf(request.messages).flat().join('\n'));
        return { ...reply, promptTokens, replyTokens: estimateTokens(reply.text) };
      });
    return Object.assign(Object.create(cloud) as CloudModel, { ask });
  }
}

function recording(model: LanguageModel, tape: Tape): LanguageModel {
  let unread: readonly PromptMessage[] | undefined;
  return {
    identity: model.identity,
    contextTokens: model.contextTokens,
    isSmall: model.isSmall,
    // A model whose replies are all in the cache is never loaded.
    async readAhead(prefix, signal) {
      if (tape.cache === undefined) await model.readAhead(prefix, signal);
      else unread = prefix;
    },
    reply: (request) =>
      tape.recall(
        localPrompt(model.identity.name, request),
        () => model.reply(request),
        async () => unread && model.readAhead(unread, request.signal),
      ),
    close: () => Promise.resolve(),
  };
}

/** In the place of a recorded run's models. Nothing is loaded, and nothing is sent. */
export class ReplayedModels extends ModelChoice {
  constructor(
    { env, ledger }: Workspace,
    private readonly header: Pick<RunHeader, 'local' | 'cloud'>,
    private readonly tape: Tape,
  ) {
    super(undefined, env, ledger);
  }

  override current(): Promise<OpenedModel> {
    if (!this.header.local) return Promise.resolve({ model: null, problem: NO_MODEL });
    const { name, ...traits } = this.header.local;
    const model: LanguageModel = {
      identity: { where: 'local', name },
      ...traits,
      reply: (request) => this.#play(localPrompt(name, request)),
      readAhead: () => Promise.resolve(),
      close: () => Promise.resolve(),
    };
    return Promise.resolve({ model, notices: [] });
  }

  override cloud(): Promise<CloudModel | undefined> {
    if (!this.header.cloud) return Promise.resolve(undefined);
    const { name, contextTokens } = this.header.cloud;
    const ask = async (request: CloudRequest) => ({
      ...(await this.#play(cloudPrompt(name, request))),
      echo: worded``,
    });
    const model = { identity: { where: 'cloud', name }, contextTokens, ask };
    return Promise.resolve(model as unknown as CloudModel);
  }

  async #play(prompt: unknown) {
    const reply = await Promise.resolve().then(() => this.tape.play(prompt));
    if (!reply.problem) return reply;
    const error = AskbookError.of(reply.problem);
    if (reply.fault === undefined) throw error;
    throw Object.assign(Object.setPrototypeOf(error, EndpointFault.prototype) as EndpointFault, {
      kind: reply.fault,
      facts: {},
    });
  }
}
