import { expect, test } from 'vitest';
import { paraphraseFinder } from '../../../kernel-lib/src/models/index.js';
import { startSearchStandIn } from '../../support/search-stand-in.js';

const VECTORS = { asked: [1, 0], near: [0.99, 0.141], far: [0.8, 0.6] };

async function ollamaWith(listed, shown = { capabilities: ['embedding'] }) {
  const { url, requests } = await startSearchStandIn((response, request) => {
    const { input = [] } = JSON.parse(request.body || '{}');
    const embeddings = input.map((text) => VECTORS[text.split(' ').at(-1)]);
    response.end(JSON.stringify({ models: [listed], embeddings, ...shown }));
  });
  return {
    find: paraphraseFinder({ OLLAMA_HOST: url }),
    paths: () => requests.map((each) => each.url),
  };
}

test('picks the nearest question, if it is near enough', async () => {
  const { find } = await ollamaWith({ name: 'nomic-embed-text:latest' });
  expect(await find('asked', ['far', 'near'])).toBe(1);
  expect(await find('asked', ['far'])).toBe(-1);
});

test.each([
  [{ name: 'llama3:latest' }],
  [{ name: 'nomic-embed-text:cloud' }],
  [{ name: 'nomic-embed-text:latest' }, { remote_host: 'https://ollama.example' }],
])('neither embeds with %j nor pulls another', async (...served) => {
  const { find, paths } = await ollamaWith(...served);
  expect(await find('asked', ['near'])).toBe(-1);
  expect(paths().filter((path) => !/tags|show/.test(path))).toEqual([]);
});
