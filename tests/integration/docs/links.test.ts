import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { globSync } from 'tinyglobby';
import { expect, test } from 'vitest';
import { PAGES, root, textOf, tokensOf } from './manual.js';

/** As GitHub makes them. */
const anchorsOf = (page) =>
  tokensOf(page, 'heading').map(({ text }) =>
    text
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );

const linksOf = (page) =>
  tokensOf(page, 'link', 'image')
    .filter(({ href }) => !/^\w+:/.test(href))
    .map(({ href }) => {
      const [path, anchor] = href.split('#');
      return { href, anchor, file: path ? posix.join(posix.dirname(page), path) : page };
    });

test.for([...PAGES, 'CHANGELOG.md', 'reports/README.md'])('the links of %s lead on', (page) => {
  const broken = linksOf(page).filter(
    ({ file, anchor }) =>
      !existsSync(join(root, file)) || (anchor && !anchorsOf(file).includes(anchor)),
  );
  expect(broken.map(({ href }) => href)).toEqual([]);
});

test('the README links to every page', () => {
  const linked = linksOf('README.md').map(({ file }) => file);
  expect(PAGES.filter((page) => !linked.includes(page))).toEqual(['README.md']);
});

test('every page that a message, comment or notebook names exists', () => {
  const patterns = ['{kernel-lib,labextension}/{src,setup}/**', 'notebooks/*.ipynb', 'semantic/**'];
  const texts = globSync(patterns, { cwd: root }).map(textOf);
  const named = texts.flatMap((text) => text.match(/(?<![\w/])docs\/[\w-]+\.md/g) ?? []);
  expect(named.length).toBeGreaterThan(0);
  expect(named.filter((page) => !PAGES.includes(page))).toEqual([]);
});

test('every source file and folder that the manual names exists', () => {
  const paths = PAGES.flatMap((page) => tokensOf(page, 'codespan'))
    .map(({ text }) => text)
    .filter((text) =>
      /^(tests(?!\/output)|notebooks|semantic|(kernel-lib|labextension)\/src)\/[\w./-]+$/.test(
        text,
      ),
    );
  expect(paths).toContain('semantic/retail');
  const exists = (path) => ['', 'kernel-lib/src'].some((at) => existsSync(join(root, at, path)));
  expect(paths.filter((path) => !exists(path))).toEqual([]);
});
