import type { CatalogTable } from '../../protocol/index.js';
import type { WrittenCheck } from '../define/check-schema.js';
import { defineCheck } from '../define/check.js';
import { ownFault } from '../measure/context.js';
import { tableLabel } from '../measure/find-names.js';
import { runChecks } from '../run-checks.js';
import { headroom, nullChecks, rangeChecks, valueCheck } from './column-checks.js';
import type { ProposalContext } from './column-checks.js';
import { keyChecks } from './key-checks.js';
import { loadChecks } from './load-checks.js';
import { profileTable } from './profile.js';

/** No table is begun after this. */
const BUDGET_MS = 60_000;

/** Checks that the data passes today: each has been run, and is left out unless it was green. */
export async function proposeChecks(context: ProposalContext) {
  const started = performance.now();
  const checks: WrittenCheck[] = [];
  const notices: string[] = [];
  const skipped: string[] = [];
  const names = new Set<string>();
  for (const table of context.catalog.tables.filter(({ kind }) => kind !== 'result')) {
    if (performance.now() - started > BUDGET_MS) {
      skipped.push(table.name);
      continue;
    }
    try {
      const drafts = (await draftChecks(table, context)).map((draft) => named(draft, names));
      checks.push(...(await passing(drafts, context, notices)));
    } catch (error) {
      notices.push(`No checks are proposed for ${table.name}. ${ownFault(error).problem.cause}`);
    }
  }
  if (skipped.length > 0)
    notices.push(`There was no time to propose checks for ${skipped.join(', ')}.`);
  return { checks, notices };
}

function named(draft: WrittenCheck, taken: Set<string>): WrittenCheck {
  const stem = defineCheck(draft).id.replace(/[^\p{L}\p{N}_]+/gu, '_');
  let name = stem;
  for (let number = 2; taken.has(name); number++) name = `${stem}_${number}`;
  taken.add(name);
  return Object.assign({ name }, draft, { name });
}

async function draftChecks(table: CatalogTable, context: ProposalContext) {
  const label = tableLabel(table, context);
  const types = Object.fromEntries(table.columns.map(({ name, type }) => [name, type]));
  const schema: WrittenCheck = { kind: 'schema', table: label, columns: types };
  const { rows, columns } = await profileTable(table, context);
  if (rows === 0) return [schema];
  const open = columns.filter(({ column }) => !context.isPersonal(column, table));
  const values = await Promise.all(open.map((one) => valueCheck(label, table, one, context)));
  // Keys grow without end, whatever they are called.
  const keys = [...table.primaryKey, ...table.foreignKeys.flatMap((key) => key.columns)];
  const [red, amber] = [0.5, 0.9].map((share) => ({ below: String(roundDown(rows * share)) }));
  const size: WrittenCheck = { kind: 'volume', table: label, ...(rows >= 20 && { amber }), red };
  return [
    schema,
    size,
    ...(await loadChecks(table, { rows, columns }, context)),
    ...(await keyChecks(table, context)),
    ...nullChecks(label, rows, columns),
    ...values.flat(),
    ...rangeChecks(
      label,
      open.filter(({ column }) => !keys.includes(column.name)),
    ),
  ];
}

async function passing(drafts: WrittenCheck[], context: ProposalContext, notices: string[]) {
  const results = await runChecks(
    drafts.map((draft) => defineCheck(draft)),
    context,
  );
  return drafts.flatMap((draft, at): WrittenCheck[] => {
    const { state, title = '', finding = '', rowsFailing, rowsExamined } = results[at] ?? {};
    if (state === 'green') return [draft];
    const share = (rowsFailing ?? 0) / (rowsExamined ?? 0);
    const isTolerable = draft.kind === 'references' && share < 0.5;
    if (share > 0)
      notices.push(
        `${title}: ${finding} ${isTolerable ? 'Its check allows' : 'No check is proposed'} for that.`,
      );
    return isTolerable ? [{ ...draft, ...headroom(share) }] : [];
  });
}

function roundDown(count: number): number {
  const unit = 10 ** Math.max(0, Math.floor(Math.log10(count)) - 1);
  return Math.max(1, Math.floor(count / unit) * unit);
}
