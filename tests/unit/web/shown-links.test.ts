import { expect, test } from 'vitest';
import { createAnswer } from '../../../kernel-lib/src/protocol/index.js';
import { renderAnswer } from '../../../kernel-lib/src/render/index.js';

test('shows a link as text and an address, and only for http and https', () => {
  const links = [
    {
      title: '<img src=x onerror=go()>',
      url: 'https://vendor.example/a?b="c"',
      snippet: 'red\x1b[31m',
    },
    { title: 'script', url: 'javascript:go()', snippet: '' },
    { title: 'inline', url: 'data:text/html,go()', snippet: '' },
    { title: 'disguised', url: 'https://vendor.example@evil.test/', snippet: '' },
  ];
  const shown = renderAnswer(createAnswer({ links }), { chart: false });
  expect(shown['text/html'].match(/<a .*?<\/a>/g)).toEqual([
    '<a href="https://vendor.example/a?b=%22c%22" target="_blank" rel="noopener noreferrer" dir="auto">&lt;img src=x onerror=go()&gt;</a>',
  ]);
  expect(shown['text/plain']).toBe(
    '[1] <img src=x onerror=go()>\n    https://vendor.example/a?b=%22c%22\n    red\\u001b[31m',
  );
});
