export * from './answer.js';
export * from './catalog.js';
export * from './events.js';
export * from './outline.js';
export * from './problem.js';
export * from './sql-text.js';
export * from './table.js';
