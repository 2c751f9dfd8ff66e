import { FEWEST_VALUES, forecast, type History, type Shape } from './forecast.js';
import { mean } from '../arithmetic.js';

interface Errors {
  /** As a fraction. Null where the values held out touch or cross zero, which leaves it meaningless. */
  readonly mape: number | null;
  readonly mae: number;
}

export interface Backtest {
  /** How many of the last periods were held out. */
  readonly periods: number;
  readonly model: Errors;
  readonly baseline: Errors;
  /** The baseline repeats the values of this many periods before. 1 is the last value. */
  readonly baselineLag: number;
}

/**
 * Forecasts the last periods from those before them, beside the seasonal naive method. It holds out
 * the horizon, but at least four periods and at most a quarter of the history.
 */
export function backtest(history: History, horizon: number, shape: Shape): Backtest | undefined {
  const periods = Math.min(Math.max(horizon, 4), Math.floor(history.length / 4));
  const past = history.slice(0, history.length - periods);
  const held = history.slice(past.length).flatMap((actual, step) => {
    return actual === null ? [] : [{ actual, step }];
  });
  const known = past.filter((value) => value !== null);
  if (held.length < 2 || known.length < FEWEST_VALUES) return undefined;

  const season = shape.season > 1 ? shape.season : Math.round(shape.longCycle?.length ?? 1);
  const baselineLag = past.length >= season ? season : 1;
  const repeated = (step: number) =>
    past.findLast((value, at) => value !== null && (past.length + step - at) % baselineLag === 0);
  const hasOneSign = [1, -1].some((sign) => held.every(({ actual }) => sign * actual > 0));
  const errorsOf = (guess: (step: number) => number): Errors => {
    const miss = ({ actual, step }: (typeof held)[number]) => Math.abs(guess(step) - actual);
    return {
      mape: hasOneSign ? mean(held.map((one) => miss(one) / Math.abs(one.actual))) : null,
      mae: mean(held.map(miss)),
    };
  };
  const { point } = forecast(past, periods, shape);
  return {
    periods,
    model: errorsOf((step) => point[step] ?? 0),
    baseline: errorsOf((step) => repeated(step) ?? known.at(-1) ?? 0),
    baselineLag,
  };
}

/** An 80% interval reaches about 1.3 standard errors each way, so this is about four of them. */
const REACHES_TO_A_BREAK = 3;

/** True when the last value is too far from its own forecast to be chance. */
export function endsWithBreak(history: History, shape: Shape): boolean {
  const [past, last] = [history.slice(0, -1), history.at(-1) ?? null];
  if (last === null || past.filter((value) => value !== null).length < FEWEST_VALUES) return false;
  const { point, lower, upper, model } = forecast(past, 1, shape);
  const reach = ((upper[0] ?? 0) - (lower[0] ?? 0)) / 2;
  const miss = Math.abs(last - (point[0] ?? 0));
  return model !== 'TSB' && miss > REACHES_TO_A_BREAK * reach + 1e-6 * Math.abs(last);
}
