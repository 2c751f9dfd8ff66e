export * from '../../kernel-lib/src/protocol/index.js';
