export type * from './metric-query.js';
export type * from './model.js';
export { readYaml } from './yaml/read-yaml.js';
