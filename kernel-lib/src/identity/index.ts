export type * from './grants.js';
export { hashPassword } from './passwords.js';
export { Policies } from './policies.js';
export { GRAINS, policySchema } from './policy-schema.js';
export type { Principal } from './principal.js';
export { policyError } from './role.js';
