export type * from './prompt.js';
