export * from './destinations.js';
export * from './hub-download.js';
export * from './hub.js';
export * from './loopback.js';
export type * from './prompt.js';
