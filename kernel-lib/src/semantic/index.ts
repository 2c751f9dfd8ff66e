export type * from './metric-query.js';
export type * from './model.js';
