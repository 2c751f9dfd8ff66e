import type { PromptMessage } from '../../egress/index.js';
import { answering, asking } from './sql-prompt.js';

const KEYS = 'Join: tree.orchard_id = orchard.id';

/** They show a small model how little a query needs: one line, and no join or filter to spare. */
const EXAMPLES = [
  [
    'Tables: tree (variety, height)',
    'What is the variety of the tallest tree?',
    'SELECT variety FROM tree ORDER BY height DESC LIMIT 1',
  ],
  [
    `Tables: orchard (name), tree\n${KEYS}`,
    'Which orchards have no trees? Give their names.',
    'SELECT name FROM orchard WHERE id NOT IN (SELECT orchard_id FROM tree)',
  ],
  [
    `Tables: orchard (name), tree\n${KEYS}`,
    'Show the name of each orchard with at least 3 trees, and how many it has.',
    'SELECT orchard.name, COUNT(*) FROM orchard JOIN tree ON tree.orchard_id = orchard.id GROUP BY orchard.id, orchard.name HAVING COUNT(*) >= 3',
  ],
] as const;

export const examples = (): PromptMessage[] =>
  EXAMPLES.flatMap(([text, question, sql]) => [
    asking(question, [{ kind: 'schema', text }]),
    answering(sql),
  ]);
