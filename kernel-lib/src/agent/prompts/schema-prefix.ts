import type { PromptMessage } from '../../egress/index.js';
import type { LanguageModel } from '../../models/index.js';
import { wholeSchema } from './schema-text.js';
import { sqlPrefix } from './sql-prompt.js';
import type { Schema } from '../../semantic/index.js';

/** Half the context; the rest is for definitions, the conversation, repairs and the reply. */
export function schemaBudget({ contextTokens }: Pick<LanguageModel, 'contextTokens'>): number {
  return Math.floor(contextTokens / 2);
}

/** What every prompt about this data starts with, unless the schema has to be pruned each time. */
export function stablePrefix(
  { catalog, model }: Schema,
  languageModel: LanguageModel,
): PromptMessage[] | undefined {
  const text = wholeSchema({ catalog, model }, schemaBudget(languageModel));
  return text === undefined ? undefined : sqlPrefix(catalog.dialect, text);
}
