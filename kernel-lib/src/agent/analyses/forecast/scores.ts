import { mean, type Backtest } from '../../../analysis/index.js';
import type { Outlook } from './outlook.js';

/** The groups' backtests as one: the mean of their errors. MAPE needs every group to have one. */
export function overallBacktest(outlooks: readonly Outlook[]): Backtest | undefined {
  const tests = outlooks.flatMap(({ backtest }) => backtest ?? []);
  const errorsOf = (side: 'model' | 'baseline') => {
    const mapes = tests.flatMap((test) => test[side].mape ?? []);
    const mae = mean(tests.map((test) => test[side].mae));
    return { mae, mape: mapes.length === tests.length ? mean(mapes) : null };
  };
  if (tests.length === 0) return undefined;
  return {
    periods: Math.max(...tests.map(({ periods }) => periods)),
    baselineLag: Math.max(...tests.map(({ baselineLag }) => baselineLag)),
    model: errorsOf('model'),
    baseline: errorsOf('baseline'),
  };
}

export function baselineWins({ model, baseline }: Backtest): boolean {
  // Rounding errors do not decide it.
  return (baseline.mape ?? baseline.mae) < (model.mape ?? model.mae) * 0.999 - 1e-9;
}

function modelOf(outlooks: readonly Outlook[]): string {
  const [only, ...others] = new Set(outlooks.map(({ forecast }) => forecast.model));
  return only && others.length === 0 ? only : 'chosen for each group';
}

export function figuresOf(outlooks: readonly Outlook[], test: Backtest | undefined) {
  return {
    model: modelOf(outlooks),
    intervalLevel: 0.8,
    backtestPeriods: test?.periods ?? 0,
    mape: test?.model.mape ?? null,
    baselineMape: test?.baseline.mape ?? null,
    mae: test?.model.mae ?? null,
    baselineMae: test?.baseline.mae ?? null,
    baseline: test ? (test.baselineLag > 1 ? 'seasonal naive' : 'naive') : null,
  };
}
