import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { marked } from 'marked';

export const root = fileURLToPath(new URL('../../..', import.meta.url));

export const TODAY = '2026-03-18';

export const PAGES = [
  'README.md',
  ...readdirSync(join(root, 'docs')).flatMap((name) =>
    name.endsWith('.md') ? `docs/${name}` : [],
  ),
];

export const textOf = (page: string) => readFileSync(join(root, page), 'utf8');

/** A page's Markdown tokens of these types, in order and at any depth. */
export function tokensOf(page: string, ...types: string[]) {
  const found = [];
  marked.walkTokens(marked.lexer(textOf(page)), (token) => {
    if (types.includes(token.type)) found.push(token);
  });
  return found;
}

/** Each fenced example, with the marks after its language. docs/development.md explains them. */
export function examplesOf(page: string) {
  return tokensOf(page, 'code').map(({ lang = '', text }) => {
    const [language, ...marks] = lang.split(' ');
    return { language, text, ...Object.fromEntries(marks.map((mark) => `${mark}=`.split('='))) };
  });
}

/** The `askbook` commands in a line of shell, a crontab or a unit file, each as its words. */
export function commandsIn(line: string) {
  const commands = line.matchAll(/(?<=^|[\s(/])askbook ((?:"[^"]*"|'[^']*'|[^#|&;>)"'])+)/g);
  return [...commands].map(([, rest]) =>
    [...rest.matchAll(/"([^"]*)"|'([^']*)'|\S+/g)].map(
      ([bare, double, single]) => double ?? single ?? bare,
    ),
  );
}

export const linesOf = (text: string) =>
  text
    .replaceAll('\\\n', ' ')
    .split('\n')
    .filter((line) => !/^\s*(#|$)/.test(line));
