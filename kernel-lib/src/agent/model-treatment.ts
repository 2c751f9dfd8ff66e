import type { LanguageModel } from '../models/index.js';
import { REPLY_TOKENS } from './prompts/sql-prompt.js';

/** What is asked of a model that writes SQL, and how far it is believed. */
interface Treatment {
  /** Absent where the tier's own number stands. */
  readonly mostAttempts?: number;
  readonly replyTokens: number;
  /** Told of a fault, it writes better SQL. If not, faults are mended by rule and it starts afresh. */
  readonly takesCorrection: boolean;
  /** It meant to show ids alone, and two of its empty results are no slip. */
  readonly isDeliberate: boolean;
}

const CAPABLE: Treatment = { replyTokens: REPLY_TOKENS, takesCorrection: true, isDeliberate: true };

/** Past these limits, what it writes is seldom right, and about as often wrong past the checks. */
const SMALL: Treatment = {
  mostAttempts: 2,
  replyTokens: 260,
  takesCorrection: false,
  isDeliberate: false,
};

export const treatmentOf = (model?: Pick<LanguageModel, 'isSmall'>): Treatment =>
  model?.isSmall ? SMALL : CAPABLE;
