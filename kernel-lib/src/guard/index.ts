export { createGuard } from './create-guard.js';
export type * from './guard.js';
export { expressionsOf, selectsOf } from './outline/walk.js';
export { splice } from './text/splice.js';
export { tokenize as tokenizeSql, type Token as SqlToken } from './text/tokens.js';
