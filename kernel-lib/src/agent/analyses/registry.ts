import type { Analysis } from './analysis.js';

interface Entry {
  /** Tested on the question's folded words, so that other questions never load the analysis. */
  readonly cue: RegExp;
  readonly example: string;
  /** Without this, it would take a suppressed group for a zero, or show a total beside its parts. */
  readonly allowsForSuppression?: true;
  load(): Promise<Analysis>;
}

/** Tried in this order. Pins store these names. */
export const ANALYSES: Readonly<Record<string, Entry>> = {
  why: {
    cue: /\b(why|how come|explain|decompose|diagnose|driv(ing|e[sn]|ers?)|drove|caus(e[sd]?|ing)|reasons?|behind|account(s|ed)? for|(contribut\w+|led) to|responsible for|happened|going on|what (made|explains|(has )?changed)|break ?down|com(es?|ing) from)\b/,
    example: 'why did revenue drop in the West last month?',
    load: async () => (await import('./why/why.js')).why,
  },
  forecast: {
    cue: /\b(forecast|predict|project|extrapolate|outlook|estimate|will\b|expect|(going|likely) to)|^(and|now|same|\w+ about) .*\b(next|until|through|rest of|\w+ly|by (day|week|month|quarter|year))\b/,
    example: 'forecast weekly revenue for the next 8 weeks',
    allowsForSuppression: true,
    load: async () => (await import('./forecast/forecast.js')).forecast,
  },
  cohort: {
    cue: /\b(retention|cohort analysis|\w+ly cohorts)\b/,
    example: 'monthly cohort retention of customers',
    load: async () => (await import('./cohort/cohort.js')).cohort,
  },
  funnel: {
    cue: /\b(funnel|conversion (rate )?from)\b/,
    example: 'funnel from view to cart to purchase',
    load: async () => (await import('./funnel/funnel.js')).funnel,
  },
  correlation: {
    cue: /\b(correlat(ion|e[ds]?)|relationship between|related to)\b/,
    example: 'is discount correlated with quantity?',
    load: async () => (await import('./statistics/correlation.js')).correlation,
  },
  outliers: {
    cue: /\b(outliers?|anomal(y|ies|ous)|(unusual|abnormal)(ly)?|spikes|dips|atypical|stands? out)\b/,
    example: 'which stores are outliers by revenue?',
    load: async () => (await import('./statistics/outliers.js')).outliers,
  },
  pareto: {
    cue: /\b(pareto|80[/-]20|concentrated)\b|\b(share|percentage|(pro)?portion|fraction|much) of .*\btop \d|(\d ?%|\b(percent|per cent|half)) of\b/,
    example: 'which products make up 80% of revenue?',
    load: async () => (await import('./statistics/pareto.js')).pareto,
  },
  distribution: {
    cue: /\b(distribution|distributed|histogram|quartiles)\b/,
    example: 'distribution of order value',
    load: async () => (await import('./statistics/distribution.js')).distribution,
  },
  compare: {
    cue: /\b(vs|versus|against|compared?|period ((over|on|by) period|comparison))\b|\bfrom (one )?(day|week|month|quarter|year|period) to\b|\b(each|every) \w+ .*\bthe (one before|previous|last)\b/,
    example: 'how did revenue change from month to month?',
    load: async () => (await import('./statistics/compare.js')).compare,
  },
  trend: {
    cue: /\b(trend(s|ing|line)?|slope|improving|worsening|getting (better|worse)|(going|heading) (up|down)|growing|rising|increasing|shrinking|falling|declining|decreasing)\b/,
    example: 'is revenue trending up?',
    load: async () => (await import('./statistics/trend.js')).trend,
  },
};
