const layers = [
  ['protocol'],
  ['identity', 'semantic', 'analysis', 'render'],
  ['guard', 'egress', 'grounding'],
  ['warehouse', 'ingest', 'models'],
  ['agent', 'checks', 'evals'],
  ['session'],
  ['kernel', 'cli', 'server'],
];
const source = '^kernel-lib/src';
const anyOf = (folders) => `${source}/(${folders.join('|')})/`;

export default {
  forbidden: [
    ...layers.map((layer, level) => ({
      name: `layer-${level}-imports-only-downward`,
      severity: 'error',
      from: { path: anyOf(layer) },
      to: { path: anyOf(layers.slice(level).flat()), pathNot: `${source}/$1/` },
    })),
    {
      name: 'only-through-index',
      severity: 'error',
      from: { path: `${source}/([^/]+)` },
      to: { path: `${source}/[^/]+/`, pathNot: [`${source}/$1/`, `${source}/[^/]+/index\\.ts$`] },
    },
    {
      name: 'protocol-is-browser-safe',
      severity: 'error',
      from: { path: anyOf(['protocol']) },
      to: { pathNot: anyOf(['protocol']) },
    },
    {
      name: 'extension-imports-only-protocol',
      severity: 'error',
      from: { path: '^labextension/' },
      to: { path: source, pathNot: `${source}/protocol/index\\.ts$` },
    },
    {
      name: 'no-cycles',
      severity: 'error',
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } },
    },
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
  },
};
