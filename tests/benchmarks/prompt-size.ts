// Prompt tokens on the telemetry example, beside a prompt with the whole model.
//   npx tsx tests/benchmarks/prompt-size.ts MODEL.gguf
import { getLlama } from 'node-llama-cpp';
import { telemetryPrompts } from '../support/telemetry-prompts.js';

const llama = await getLlama({ build: 'never' });
const model = await llama.loadModel({ modelPath: process.argv[2], vocabOnly: true });
const rows = (await telemetryPrompts()).map((prompt) => {
  const [sent, full] = [prompt.sent, prompt.full].map((text) => model.tokenize(text).length);
  return { sent, full, 'saved %': Math.round(100 - (100 * sent) / full) };
});
console.table(rows);
await llama.dispose();
