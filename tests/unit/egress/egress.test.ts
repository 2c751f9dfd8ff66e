import { once } from 'node:events';
import { createServer } from 'node:http';
import { describe, expect, it, onTestFinished } from 'vitest';
import {
  loopbackFetch,
  ollamaAddress,
  releasePrompt,
} from '../../../kernel-lib/src/egress/index.js';

describe('releasePrompt', () => {
  const parts = [
    { kind: 'schema', text: 'CREATE TABLE t' },
    { kind: 'rows', text: '1, 2' },
  ];

  it('joins the parts for this machine', () => {
    expect(releasePrompt([{ role: 'user', parts }], 'this-machine')).toEqual([
      { role: 'user', content: 'CREATE TABLE t\n1, 2' },
    ]);
  });

  it.each(parts)('lets no $kind part leave it', (part) => {
    expect(() => releasePrompt([{ role: 'user', parts: [part] }], 'elsewhere')).toThrow(
      /may not leave this machine/,
    );
  });
});

describe('ollamaAddress', () => {
  it.each([
    [undefined, 'http://127.0.0.1:11434/'],
    ['', 'http://127.0.0.1:11434/'],
    ['0.0.0.0', 'http://127.0.0.1:11434/'],
    ['http://0.0.0.0:9000', 'http://127.0.0.1:9000/'],
    [':9000', 'http://127.0.0.1:9000/'],
    [' "localhost:9000" ', 'http://localhost:9000/'],
    ['localhost/ollama', 'http://localhost:11434/ollama'],
    ['[::]:9000', 'http://[::1]:9000/'],
    ['[::1]', 'http://[::1]:11434/'],
    ['::1', 'http://[::1]:11434/'],
  ])('reads %j as %s', (OLLAMA_HOST, href) => {
    expect(ollamaAddress({ OLLAMA_HOST }).href).toBe(href);
  });

  it.each(['gpu.invalid', '192.0.2.7:11434', '127.0.0.1.invalid', 'https://localhost.invalid'])(
    'refuses %s',
    (OLLAMA_HOST) => expect(ollamaAddress({ OLLAMA_HOST }).code).toBe('egress-refused'),
  );

  it.each(['http://me:secret@localhost', 'ftp://localhost', 'two words'])(
    'rejects %s without repeating it',
    (OLLAMA_HOST) => {
      expect(ollamaAddress({ OLLAMA_HOST })).toMatchObject({
        code: 'usage',
        cause: 'OLLAMA_HOST is not a plain host and port.',
      });
    },
  );
});

it('follows no redirect with a prompt', async () => {
  const seen = [];
  const server = createServer((request, response) => {
    seen.push(request.url);
    response.writeHead(307, { location: '/elsewhere' }).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const send = loopbackFetch(new AbortController().signal);
  const url = `http://127.0.0.1:${server.address().port}/api/chat`;
  await expect(send(url, { method: 'POST', body: '{}' })).rejects.toThrow();
  expect(seen).toEqual(['/api/chat']);
});
