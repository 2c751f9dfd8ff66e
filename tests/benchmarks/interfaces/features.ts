// What is timed. A step is an operation, its argument, and what its answer must show.
// A feature with a `kind` is measured on the kernel alone.
const step = (operation, argument, shows) => ({ operation, argument, shows });
const ask = (question, shows) => step('ask', question, shows);

const MONTHS = ['March', 'April', 'May', 'June', 'July', 'August', 'September', 'October'];
const byRegion = ask('total amount by region last month', /West/);

/** Ten questions, each with four follow-ups. */
const conversation = [...MONTHS, 'November', 'December'].flatMap((month) => [
  ask(`total amount by region in ${month} 2025`, /West/),
  ask('by channel instead', /phone/),
  ask('only in the West', /phone/),
  ask('and for the previous month?', /phone/),
  ask('by category instead', /Garden/),
]);

const SHOP = {
  sql: {
    steps: [step('sql', 'SELECT channel, sum(amount) FROM sales GROUP BY channel', /phone/)],
  },
  ask: { steps: [byRegion] },
  'follow-up': { before: byRegion, steps: [ask('by category instead', /Garden/)] },
  why: { steps: [step('why', 'did the total amount drop last month', /phone/)] },
  forecast: { steps: [step('forecast', 'total amount for the next 3 months', /80%/)] },
  'first answer': { kind: 'cold', steps: [byRegion] },
};
const LONG = {
  '50 turns': { steps: conversation },
  'memory after 50 turns': { kind: 'memory', steps: conversation },
};
const LOAD = { load: { steps: [step('load', undefined, /10,000(,000)? rows|:10000(000)?,/)] } };

const byProtocol = ask('success rate by protocol last month', /WireGuard/);
const VPN = {
  ask: { steps: [byProtocol] },
  'first answer': { kind: 'cold', steps: [byProtocol] },
  checks: { steps: [step('check', undefined, /Frankfurt/)] },
  report: { steps: [step('report', undefined, /logins rose.*Frankfurt/s)] },
};

/** The first question on an input is not timed, except as `first answer`. */
export function featuresOf(input) {
  if (input.startsWith('vpn')) return { opening: byProtocol, features: VPN };
  const features = {
    ...SHOP,
    ...(input.includes('10,000') && LONG),
    ...(input.includes('rows') && LOAD),
  };
  return { opening: byRegion, features };
}

/** Only the command line calls the full analysis `report`. */
export const nameInSession = ({ operation }) => (operation === 'report' ? 'analysis' : operation);

export function inputOf({ operation, argument }) {
  if (argument === undefined) return {};
  if (operation === 'load') return { files: [argument] };
  return operation === 'sql' ? { sql: argument } : { question: argument };
}

/** `--fresh`, or a notebook would replay the question's pin. */
export function cellOf(step) {
  if (step.operation === 'load') return `%load --table export '${step.argument}'`;
  const fresh = inputOf(step).question ? '--fresh' : undefined;
  return [`%${nameInSession(step)}`, fresh, step.argument].filter(Boolean).join(' ');
}
