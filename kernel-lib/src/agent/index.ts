export type { AskOptions, Knowledge, Turn } from './context.js';
export { Agent } from './graph.js';
export { stablePrefix } from './prompts/schema-prefix.js';
export { smallTalk } from './small-talk.js';
