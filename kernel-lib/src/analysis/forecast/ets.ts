import { aicc, minimise } from './minimise.js';
import { mean, sum } from '../arithmetic.js';
import { around, blend, fitLine, predictionVariance, t80 } from './projection.js';
import type { Member, Projection } from './projection.js';
import { adjusted, along, isPositive, seasonalIndices } from './seasons.js';
import { smooth, type Form, type Rates, type Smoothed, type State } from './smoothing.js';

interface Fit extends Smoothed {
  readonly form: Form;
  readonly rates: Rates;
  readonly count: number;
  readonly parameters: number;
}

/** Additive errors with a multiplied season are left out, as numerically unstable. */
const FORMS = (['N', 'A', 'Ad'] as const).flatMap((trend): Form[] => [
  { error: 'A', trend, season: 'N' },
  { error: 'M', trend, season: 'N' },
  { error: 'A', trend, season: 'A' },
  { error: 'M', trend, season: 'A' },
  { error: 'M', trend, season: 'M' },
]);

const LONG_HISTORY = 400;

/** The usual region: beta below alpha, gamma below 1 - alpha, and phi from 0.8 to 0.98. */
function ratesAt(point: readonly number[], { trend, season }: Form): Rates {
  const alpha = point[0] ?? 0;
  return {
    alpha,
    beta: trend === 'N' ? 0 : alpha * (point[1] ?? 0),
    phi: trend === 'Ad' ? 0.8 + 0.18 * (point[2] ?? 0) : 1,
    gamma: season === 'N' ? 0 : (1 - alpha) * (point[point.length - 1] ?? 0),
  };
}

/** The state at the end of the series if nothing had ever changed: one line and one season. */
function steadyState(values: readonly number[], season: number, form: Form): State {
  const indices = form.season === 'N' ? [0] : seasonalIndices(values, season, form.season);
  const plain = adjusted(values, indices, form.season === 'M' ? 'M' : 'A');
  if (form.trend === 'N') return { level: mean(plain), slope: 0, indices };
  const { intercept, slope } = fitLine(plain);
  return { level: intercept + slope * (values.length - 1), slope, indices };
}

/** By maximum likelihood. */
export function fitForm(values: readonly number[], season: number, form: Form): Fit {
  const last = steadyState(values, season, form);
  const trendRates = { N: [], A: [0.05], Ad: [0.05, 0.8] }[form.trend];
  const start = [0.3, ...trendRates, ...(form.season === 'N' ? [] : [0.1])];
  const { at } = minimise((point) => smooth(values, form, ratesAt(point, form), last).cost, start);
  const rates = ratesAt(at, form);
  const parameters = start.length + last.indices.length + Number(form.trend !== 'N');
  return { ...smooth(values, form, rates, last), form, rates, count: values.length, parameters };
}

/** The variances are those of Hyndman, Koehler, Ord and Snyder (2005), to first order for M forms. */
export function projectFit(fit: Fit, horizon: number): Projection {
  const { form, rates, count, parameters, indices } = fit;
  const kind = form.season === 'M' ? 'M' : 'A';
  const variance = predictionVariance(fit.misses, count, parameters);
  const [point, reach, sizes, echoes]: [number[], number[], number[], number[]] = [[], [], [], []];
  let damping = 0;
  for (let step = 0; step < horizon; step++) {
    damping += rates.phi ** (step + 1);
    const trend = fit.level + damping * fit.slope;
    const index = indices[(count + step) % indices.length] ?? 0;
    const value = along(kind, trend, index);
    const size = form.error === 'A' ? 1 : (kind === 'M' ? trend : value) ** 2;
    const carried = sum(echoes.map((echo, lag) => echo * (sizes[step - 1 - lag] ?? 0)));
    const spread = Math.sqrt(variance * (size + carried)) * (kind === 'M' ? Math.abs(index) : 1);
    const repeats = (step + 1) % indices.length === 0;
    point.push(value);
    reach.push(t80(count - parameters) * spread);
    sizes.push(size);
    echoes.push((rates.alpha + rates.beta * damping + (repeats ? rates.gamma : 0)) ** 2);
  }
  return around(point, reach);
}

/** The fits that suit the values, best first. */
function rankForms(values: readonly number[], season: number) {
  const hasSeasons = season > 1 && values.length >= 2 * season;
  const suited = FORMS.filter((form) => hasSeasons || form.season === 'N').filter(
    (form) => form.error === 'A' || isPositive(values),
  );
  const ranked = (fits: Fit[]) =>
    fits
      .map((fit) => ({ fit, score: aicc(fit.cost, fit.count, fit.parameters + 1) }))
      .filter(({ score }) => Number.isFinite(score))
      .sort((a, b) => a.score - b.score);
  const fitted = (form: Form) => fitForm(values, season, form);
  const level = suited.filter(({ trend }) => trend === 'N').map(fitted);
  // A long history settles the error and the season by itself, so only the best pair tries trends.
  const settled = values.length > LONG_HISTORY ? ranked(level)[0]?.fit.form : undefined;
  const trending = suited
    .filter(({ trend }) => trend !== 'N')
    .filter((form) => !settled || (form.error === settled.error && form.season === settled.season));
  return ranked([...level, ...trending.map(fitted)]);
}

/**
 * Averages the forms by their Akaike weights (Kolassa 2011,
 * "Combining exponential smoothing forecasts using Akaike weights"). It is named after the best.
 */
export function ets(
  values: readonly number[],
  season: number,
  horizon: number,
): (Member & { readonly isSeasonal: boolean }) | undefined {
  const scored = rankForms(values, season);
  const [best] = scored;
  if (!best) return undefined;
  const likely = scored.filter(({ score }) => score - best.score < 14);
  const odds = likely.map(({ score }) => Math.exp((best.score - score) / 2));
  const { error, trend, season: kind } = best.fit.form;
  const projections = likely.map(({ fit }) => projectFit(fit, horizon));
  const weights = odds.map((each) => each / sum(odds));
  const model = `ETS(${error},${trend},${kind})`;
  return { ...blend(projections, weights), model, isSeasonal: kind !== 'N' };
}
