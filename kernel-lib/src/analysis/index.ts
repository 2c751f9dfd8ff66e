export { mean, percentile, sum } from './arithmetic.js';
export * from './contribution/index.js';
export * from './forecast/index.js';
export { BY_CHANCE, chanceOfCorrelation, effectivePoints } from './significance.js';
