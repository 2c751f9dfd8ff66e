import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sessionOn } from '../../../kernel-lib/src/session/open-session.js';
import { Workspace } from '../../../kernel-lib/src/session/workspace.js';
import { inputOf, nameInSession } from './features.js';
import { TODAY } from './inputs.js';

/**
 * Writes the plan that bare.py reads: for each step, the SQL that a warm session sends to DuckDB.
 * Gives the features again, each step with its number in the plan.
 */
export async function writePlan(input, opening, features) {
  const workspace = new Workspace({ cwd: input.folder, today: TODAY, model: 'none' });
  const session = sessionOn(workspace);
  const { warehouse } = await workspace.connection();
  const run = warehouse.run.bind(warehouse);
  const plan = [];
  warehouse.run = (query, signal) => (plan.at(-1).push(query.displaySql), run(query, signal));

  async function planned(step) {
    if (step.operation === 'load') {
      const argument = await input.exportSales();
      plan.push([`CREATE OR REPLACE TABLE memory.export AS FROM read_csv('${argument}')`]);
      return { ...step, argument, number: plan.length - 1 };
    }
    plan.push([]);
    const { status, text } = await session.run(nameInSession(step), inputOf(step));
    if (status !== 'answered') throw new Error(`${step.argument ?? step.operation}: ${text}`);
    return { ...step, number: plan.length - 1 };
  }

  try {
    await planned(opening);
    const numbered = [];
    for (const feature of features) {
      const before = feature.before && (await planned(feature.before));
      const steps = [];
      for (const step of feature.steps) steps.push(await planned(step));
      numbered.push({ ...feature, before, steps });
    }
    writeFileSync(join(input.folder, 'plan.json'), JSON.stringify({ db: input.db, steps: plan }));
    return numbered;
  } finally {
    await session.close();
  }
}
