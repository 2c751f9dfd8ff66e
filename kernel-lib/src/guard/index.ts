export { createGuard } from './create-guard.js';
export type * from './guard.js';
export { expressionsOf, selectsOf } from './outline/walk.js';
