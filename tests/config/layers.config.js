const layers = [
  ['protocol'],
  ['identity', 'semantic', 'analysis', 'render', 'disk'],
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
      name: 'every-folder-has-a-layer',
      severity: 'error',
      from: { path: `${source}/[^/]+/` },
      to: { path: source, pathNot: anyOf(layers.flat()) },
    },
    {
      // No other rule can judge an import that leads nowhere.
      name: 'no-unresolved-paths',
      severity: 'error',
      from: {},
      to: { couldNotResolve: true, path: '^\\.' },
    },
    {
      name: 'setup-only-through-index',
      severity: 'error',
      from: { path: source },
      to: { path: '^kernel-lib/setup/', pathNot: '^kernel-lib/setup/index\\.js$' },
    },
    {
      name: 'setup-runs-before-install',
      severity: 'error',
      from: { path: '^kernel-lib/setup/', pathNot: '/bundle\\.js$' },
      to: { pathNot: '^kernel-lib/setup/', dependencyTypesNot: ['core'] },
    },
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
