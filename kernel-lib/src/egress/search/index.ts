export type { SearchQuery } from './clean-query.js';
export { diagnoseSearch } from './diagnose-search.js';
export type { FindParaphrase } from './search-cache.js';
export { searchSettings } from './settings.js';
export { searchWeb, type Found } from './web-search.js';
