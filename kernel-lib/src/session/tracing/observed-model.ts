import { observe } from '../../egress/index.js';
import type { LanguageModel } from '../../models/index.js';

/** The same model, with a span for each reply. */
export function observedModel(model: LanguageModel): LanguageModel {
  const { identity, contextTokens, isSmall } = model;
  return {
    ...{ identity, contextTokens, isSmall },
    reply: (input) =>
      observe({ kind: 'model', name: identity.name, input }, () => model.reply(input)),
    readAhead: (prefix, signal) => model.readAhead(prefix, signal),
    close: () => model.close(),
  };
}
