import { ollamaAddress, timeLimit, type FindParaphrase } from '../egress/index.js';
import { ollamaClient } from './ollama/client.js';
import { isOwnModel } from './ollama/survey.js';

/** In order of preference. `same` is the cosine from which two questions mean the same. */
const EMBEDDERS = [
  // Only all-minilm has been measured. A false match costs more than a miss, so the rest are high.
  { name: /(^|\/)nomic-embed-text\b/i, prefix: 'clustering: ', same: 0.97 },
  { name: /(^|\/)all-minilm\b/i, prefix: '', same: 0.955 },
  { name: /embed|\bbge-|\be5-|minilm/i, prefix: '', same: 0.97 },
];
const PATIENCE_MS = 10_000;

/** Ollama's vectors have unit length, so this is their cosine. */
const dot = (one: readonly number[], other: readonly number[]): number =>
  one.reduce((sum, value, at) => sum + value * (other[at] ?? 0), 0);

/** Compares by meaning with an embedding model that the user's Ollama has. It downloads none. */
export function paraphraseFinder(env: NodeJS.ProcessEnv): FindParaphrase {
  return async (question, others, signal) => {
    const address = ollamaAddress(env);
    if (!(address instanceof URL)) return -1;
    try {
      const client = await ollamaClient(address, timeLimit(PATIENCE_MS, signal));
      const { models } = await client.list();
      for (const { name, prefix, same } of EMBEDDERS) {
        const listed = models.find((model) => name.test(model.name));
        if (!listed || !(await isOwnModel(client, listed))) continue;
        const input = [question, ...others].map((text) => prefix + text);
        const [asked = [], ...known] = (await client.embed({ model: listed.name, input }))
          .embeddings;
        const cosines = known.map((vector) => dot(asked, vector));
        const best = Math.max(...cosines);
        return best >= same ? cosines.indexOf(best) : -1;
      }
    } catch {
      // Without embeddings, a paraphrase costs one more search and gets the same answer.
      signal?.throwIfAborted();
    }
    return -1;
  };
}
