// How an embedding model on Ollama sorts pairs of questions, to set the search cache's threshold.
//   npx tsx tests/benchmarks/paraphrases.ts all-minilm [PREFIX]
import { Ollama } from 'ollama';
import { mustStayApart } from '../../kernel-lib/src/egress/search/same-question.js';
import { paraphraseFinder } from '../../kernel-lib/src/models/index.js';
import { NEAR_TWINS, NEIGHBOURS, PARAPHRASES } from '../unit/web/question-pairs.js';

const [model, prefix = ''] = process.argv.slice(2);
const ollama = new Ollama({ host: process.env.OLLAMA_HOST });
const find = paraphraseFinder(process.env);
for (const [name, pairs] of Object.entries({ PARAPHRASES, NEAR_TWINS, NEIGHBOURS })) {
  let shared = 0;
  for (const [one, other] of pairs) {
    const [a, b] = (await ollama.embed({ model, input: [prefix + one, prefix + other] }))
      .embeddings;
    const cosine = a.reduce((sum, value, at) => sum + value * b[at], 0);
    const isApart = mustStayApart(one, other);
    if (!isApart && (await find(one, [other])) === 0) shared++;
    console.log(`${cosine.toFixed(3)} ${isApart ? 'apart' : '     '} ${one} | ${other}`);
  }
  console.log(`${name}: ${shared} of ${pairs.length} share a search\n`);
}
