import { basename } from 'node:path';
import { loadReports, worstState, type Analysis } from '../../checks/index.js';
import { openAgent } from '../asking/open-agent.js';
import { connectedContext } from '../checking/check-context.js';
import { openRuns } from '../checking/kept-runs.js';
import { checksOrNone, projectChecks } from '../checking/project-checks.js';
import { runFiledSet } from '../checking/run-set.js';
import type { OperationRun } from '../operation.js';
import type { Workspace } from '../workspace.js';
import { gapsOf } from './gaps.js';
import { researchFixes } from './research.js';
import { sortFailures } from './sort-failures.js';

/** How far back an earlier analysis is looked for, among runs of the checks alone. */
const MOST_RUNS = 100;

export interface Comparing {
  readonly baseline?: string | undefined;
  /** Stands for a mail's recipients. A change is then one since the last run that they know of. */
  readonly newsFor?: string | undefined;
}

/** Checks, taxonomy and research. It writes nothing. `faults` are for the author, not the reports. */
export async function analyse(
  workspace: Workspace,
  run: OperationRun,
  { baseline, newsFor }: Comparing,
) {
  const reports = await loadReports();
  const { project } = await workspace.connectionWithData(run);
  // Mistakes in what was asked for show before anything is scanned.
  const rules = await reports.loadTaxonomy(project.folder);
  const set = await (rules ? checksOrNone : projectChecks)(project);
  const runs = await openRuns(workspace);
  const chosen = baseline === undefined ? undefined : await runs.baseline(baseline);

  const checked = await runFiledSet(workspace, set, run);
  const quiet = { signal: run.signal, receipt: run.receipt };
  if (rules) run.onEvent?.({ kind: 'step', label: 'Sorting the failures' });
  const { taxonomy, fault, detail } = rules
    ? await sortFailures(
        rules,
        await connectedContext(workspace, quiet),
        (await openAgent(workspace, quiet)).context,
      )
    : {};
  const done = reports.withTaxonomy(reports.forKeeping(checked), taxonomy, fault !== undefined);
  const findings = reports.rankFindings(done, taxonomy, fault);
  const research = await researchFixes(findings, workspace, project, run);

  const { runs: before, notices: unread } = await runs.newest(MOST_RUNS, (id) => id < done.id);
  const analyses = before.filter(reports.keptTaxonomy);
  const last = analyses.find((one) => !newsFor || reports.keptTaxonomy(one)?.toldTo === newsFor);
  // As with a check, rules that met no rows vouch for nothing.
  const floor = taxonomy?.overall.recent.rows === 0 ? 'amber' : 'green';
  const analysis: Analysis = {
    ...{ run: done, baseline, taxonomy, findings, sources: research.sources },
    project: basename(project.folder ?? ''),
    earlier: chosen ?? last ?? analyses[0] ?? before[0],
    state: worstState([done.state, floor, ...findings.map(({ state }) => state)]),
    missing: [
      ...gapsOf({ run: done, hasRules: !!rules, taxonomy }),
      ...research.missing,
      ...unread,
    ],
  };
  const changed = !last || reports.differences(done, last).length > 0;
  const faults = [
    ...checked.checks,
    ...checked.statements,
    { title: reports.TAXONOMY_FILE, error: detail },
  ].flatMap(({ title, error }) => (error === undefined ? [] : [`${title}: ${error}`]));
  faults.push(...(research.faults ?? []));
  return { analysis, changed, faults, folder: project.folder };
}
