import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import tseslint from 'typescript-eslint';

const outbound = 'Only egress opens connections.';

export default defineConfig(
  globalIgnores(['**/dist/', 'labextension/lib/', '**/.askbook/', 'tests/output/']),
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  { files: ['tests/browser/**'], languageOptions: { globals: globals.browser } },
  { files: ['**/*.ts'], extends: [tseslint.configs.recommended] },
  {
    files: ['kernel-lib/src/**/*.ts', 'labextension/src/**/*.ts'],
    extends: [tseslint.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
    },
  },
  {
    files: ['kernel-lib/src/**/*.ts', 'labextension/src/**/*.ts'],
    ignores: ['kernel-lib/src/egress/**'],
    rules: {
      'no-restricted-globals': ['error', { name: 'fetch', message: outbound }],
      'no-restricted-properties': [
        'error',
        { object: 'globalThis', property: 'fetch', message: outbound },
      ],
      'no-restricted-imports': [
        'error',
        ...['node:http', 'node:https', 'node:http2'].map((name) => ({ name, message: outbound })),
      ],
    },
  },
);
