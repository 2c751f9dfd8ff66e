import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { layout } from '../../../kernel-lib/setup/layout.js';
import { scratchFolder } from '../../support/scratch-folder.js';

const { root } = layout();
const FOLDERS = ['protocol', 'guard', 'egress', 'warehouse', 'misc'];
const CASES = [
  ['warehouse/down', "import '../guard/index.js'; import './inner.js';", undefined],
  ['guard/sideways', "import '../egress/index.js';", 'layer-2-imports-only-downward'],
  ['guard/upward', "import '../warehouse/index.js';", 'layer-2-imports-only-downward'],
  ['guard/lazy', "void import('../warehouse/index.js');", 'layer-2-imports-only-downward'],
  ['guard/type', "import type { T } from '../egress/index.js';", 'layer-2-imports-only-downward'],
  ['warehouse/around', "import '../guard/inner.js';", 'only-through-index'],
  ['guard/unlisted', "import '../misc/index.js';", 'every-folder-has-a-layer'],
  ['guard/nowhere', "import '../gone/index.js';", 'no-unresolved-paths'],
  ['protocol/node', "import 'node:fs';", 'protocol-is-browser-safe'],
] as const;

test('the layering rule catches each kind of wrong import, and allows the right ones', () => {
  const sources = [
    ...FOLDERS.flatMap((folder) => [`${folder}/index`, `${folder}/inner`]).map((name) => [
      name,
      'export type T = 1;',
    ]),
    ...CASES,
  ];
  const cwd = scratchFolder({
    'tsconfig.json': '{ "compilerOptions": { "module": "NodeNext" } }',
    ...Object.fromEntries(sources.map(([name, code]) => [`kernel-lib/src/${name}.ts`, code])),
  });
  const program = join(root, 'node_modules/dependency-cruiser/bin/dependency-cruise.mjs');
  const config = join(root, 'tests/config/layers.config.js');
  const args = [program, '--config', config, '--output-type', 'json', 'kernel-lib/src'];
  const { stdout } = spawnSync(process.execPath, args, { cwd, encoding: 'utf8' });
  const found = JSON.parse(stdout).summary.violations.map(({ from, rule }) => [from, rule.name]);
  const expected = CASES.flatMap(([name, , rule]) =>
    rule ? [[`kernel-lib/src/${name}.ts`, rule]] : [],
  );
  expect(found.sort()).toEqual(expected.sort());
});
