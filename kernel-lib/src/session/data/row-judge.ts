import type { RowJudge } from '../../ingest/index.js';
import type { LanguageModel } from '../../models/index.js';

type LocalModel = LanguageModel & { readonly identity: { readonly where: 'local' } };

const isLocal = (model: LanguageModel): model is LocalModel => model.identity.where === 'local';

/** A judge of rows, if the model is a local one. */
export function rowJudge(model: LanguageModel | null, signal?: AbortSignal): RowJudge | undefined {
  if (!model || !isLocal(model)) return undefined;
  return {
    where: model.identity.where,
    name: model.identity.name,
    async isData(rows, row) {
      const question = `Is row ${row} a record like the others, or is it a total, a heading or part of the header?`;
      const { text } = await model.reply({
        messages: [
          {
            role: 'user',
            parts: [
              { kind: 'instruction', text: 'These are the first and last rows of a table.' },
              { kind: 'rows', text: rows },
              { kind: 'instruction', text: question },
            ],
          },
        ],
        schema: {
          type: 'object',
          properties: { kind: { enum: ['record', 'total', 'heading', 'header'] } },
          required: ['kind'],
        },
        maxTokens: 20,
        signal,
      });
      return !/"(total|heading|header)"/.test(text);
    },
  };
}
