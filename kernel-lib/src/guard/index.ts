export type * from './guard.js';
