import type { PromptPart } from '../../egress/index.js';
import type { LanguageModel } from '../../models/index.js';
import { AskbookError } from '../../protocol/index.js';
import type { Inquiry } from '../inquiry.js';

const WORDING_TOKENS = 160;

interface Wording {
  readonly instruction: string;
  readonly source: PromptPart;
  readonly question: string;
  /** True if the text says nothing that the source does not. */
  holds(text: string): boolean;
  /** The notices for a text that does not hold, and for a model that fails. */
  readonly unsound: string;
  readonly failed: string;
}

/** A model's few sentences about a source, or nothing and a notice. */
export async function checkedWording(inquiry: Inquiry, model: LanguageModel, wording: Wording) {
  const question = { kind: 'question', text: `Question: ${wording.question}` } as const;
  try {
    const reply = await model.reply({
      messages: [
        { role: 'system', parts: [{ kind: 'instruction', text: wording.instruction }] },
        { role: 'user', parts: [wording.source, question] },
      ],
      maxTokens: WORDING_TOKENS,
      signal: inquiry.context.signal,
    });
    const text = reply.text.trim();
    if (reply.finish === 'stop' && text !== '' && wording.holds(text)) {
      // The model that wrote the SQL, if one did, is the one that answered.
      inquiry.usedModel ??= model;
      return text;
    }
    inquiry.notice(wording.unsound);
  } catch (error) {
    if (!(error instanceof AskbookError)) throw error;
    inquiry.notice(`${wording.failed} ${error.problem.cause}`);
  }
  return undefined;
}
