import { analysisOperation } from './analysis-operation.js';

export const why = analysisOperation({
  kind: 'why',
  summary: "Explain a metric's change between two periods, or its gap between two segments",
  example: 'why revenue dropped in the West last month',
  options: {},
  question: (words) => (/^why\b/i.test(words) ? words : `why ${words}`),
});
