export { redactSecrets } from '../warehouse/index.js';
export { diagnoseSession } from './diagnose-session.js';
export { describeOperations, errorAnswer, openSession } from './open-session.js';
export type * from './session.js';
