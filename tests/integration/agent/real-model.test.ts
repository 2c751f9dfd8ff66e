import { expect, it } from 'vitest';
import { openBookshop } from '../../support/bookshop.js';
import { realModel } from '../../support/real-model.js';

it('answers a question with a real model', { timeout: 900_000 }, async () => {
  const { env, name, capable } = await realModel();
  const { generate } = await openBookshop({ model: 'embedded', env: { ...process.env, ...env } });
  const answer = await generate('What is the average price for each genre?');
  expect(answer.model).toEqual({ where: 'local', name: name.replace('embedded:', '') });
  // The smallest model may fail to write the SQL, but a wrong number must not get through.
  if (!capable && answer.status !== 'answered') return expect(answer.rows).toEqual([]);
  expect(answer.trust).toBe('generated');
  expect(answer.rows.toSorted()).toEqual([
    ['Crime', 12],
    ['Hobby', 30],
    ['Travel', 15],
  ]);
});
