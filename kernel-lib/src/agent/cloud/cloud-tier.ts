import { EndpointFault, loadDisclosure } from '../../egress/index.js';
import type { Cleared, Disclosure, EndpointReply } from '../../egress/index.js';
import { English, type Grounding } from '../../grounding/index.js';
import type { CloudModel, CloudRequest, OpenedModel } from '../../models/index.js';
import { AskbookError, type Problem } from '../../protocol/index.js';
import type { Inquiry } from '../inquiry.js';
import { personalColumns } from '../personal-columns.js';
import { lookUpValues } from './look-up-values.js';
import { NEEDS_PERSONAL } from './needs-personal.js';
import { publicQuestion, type PublicQuestion } from './public-question.js';
import { unmatchedValues } from './unmatched-values.js';

/** A cloud model, and all that it may be told about one question. */
export interface Cloud {
  readonly model: CloudModel;
  readonly disclosure: Disclosure;
  readonly question: PublicQuestion;
  /** The questions that it follows up, oldest first. */
  readonly thread: readonly PublicQuestion[];
  /** The model's latest reply, with its placeholders. */
  echo?: Cleared;
}

const MOST_ATTEMPTS = 3;
const ATTEMPTS_AFTER_A_FAULT = 2;
const LONGEST_THREAD = 4;

/** Decides, for one question, whether the cloud model or the local one is asked next. */
export class CloudTier {
  /** The attempts from this one on are the present model's. */
  firstAttempt = 0;
  mostAttempts = MOST_ATTEMPTS;
  /** Why the cloud model that was chosen is not asked, or no longer. */
  passedOver: Problem | undefined;
  #cloud: Promise<Cloud | undefined> | undefined;

  constructor(private readonly inquiry: Inquiry) {}

  async open(): Promise<Cloud | undefined> {
    const cloud = await (this.#cloud ??= this.#prepare());
    return this.passedOver ? undefined : cloud;
  }

  /** The model's reply, or the fault, on which the caller may turn to the local model. */
  async ask(
    { model }: Cloud,
    label: string,
    request: CloudRequest,
  ): Promise<EndpointReply | EndpointFault> {
    const { inquiry } = this;
    const { name } = model.identity;
    inquiry.step(`${label} with ${name}`);
    try {
      const onWait = (seconds: number) =>
        inquiry.step(`Waiting ${seconds} s for ${name}'s rate limit`);
      const reply = await model.ask({ ...request, onWait });
      inquiry.usedModel = model;
      return reply;
    } catch (error) {
      if (error instanceof EndpointFault) return error;
      throw error;
    }
  }

  /** Hands the question to the local model, after `attempts` that the cloud model made. */
  leave(why: Problem | EndpointFault, attempts = 0): void {
    const isFault = why instanceof EndpointFault;
    this.passedOver = isFault ? why.problem : why;
    this.firstAttempt = attempts;
    if (isFault || attempts > 0) this.mostAttempts = ATTEMPTS_AFTER_A_FAULT;
  }

  /** The local model, with a notice if it stands in for the cloud one. */
  async openLocal(): Promise<OpenedModel> {
    const { inquiry, passedOver } = this;
    const opened = await inquiry.openModel();
    if (!passedOver) return opened;
    if (!opened.model) {
      const cause = `${passedOver.cause} No local model can take over. ${opened.problem.cause}`;
      const remedy = `${passedOver.remedy} ${opened.problem.remedy}`.trim();
      return { model: null, problem: { code: passedOver.code, cause, remedy } };
    }
    const { name } = opened.model.identity;
    const remedy = passedOver.remedy.startsWith('Ask again') ? '' : passedOver.remedy;
    const notice = `${passedOver.cause} The local model ${name} is used instead. ${remedy}`.trim();
    if (!inquiry.notices.includes(notice))
      inquiry.step(`Carrying on with ${name}`, passedOver.cause);
    inquiry.notice(notice);
    return opened;
  }

  async #prepare(): Promise<Cloud | undefined> {
    const model = await this.inquiry.context.openCloud();
    if (!model) return undefined;
    try {
      if ('code' in model) this.leave(model);
      else return await this.#disclose(model);
    } catch (error) {
      if (!(error instanceof AskbookError) || error.problem.code !== 'egress-refused') throw error;
      this.leave(error.problem);
    }
    return undefined;
  }

  async #disclose(model: CloudModel): Promise<Cloud> {
    const { context, grounding, earlier } = this.inquiry;
    const { knowledge, boundary, signal } = context;
    const disclosure = new (await loadDisclosure())(
      knowledge,
      personalColumns(knowledge),
      boundary,
      (dimension) => knowledge.grounder.values.valuesOf(dimension)?.values ?? [],
    );
    const english = new English();
    const clear = async (asked: Grounding) => {
      const found = await lookUpValues(asked, context, english);
      // Reconciling has to know of the values too.
      if (asked === grounding) this.inquiry.grounding = found.grounding;
      const unmatched = unmatchedValues(found, knowledge, english);
      return publicQuestion(found.grounding, unmatched, disclosure, signal);
    };
    const question = await clear(grounding);
    const thread = [];
    for (const asked of earlier?.thread.slice(-LONGEST_THREAD) ?? []) {
      thread.push(await clear(await knowledge.grounder.ground(asked, context)));
    }
    const needsPersonal = [question, ...thread].some((each) => each.needsPersonal);
    if (needsPersonal || disclosure.schema.readsPersonal(earlier?.sql ?? ''))
      this.leave(NEEDS_PERSONAL);
    return { model, disclosure, question, thread };
  }
}
