import type { CheckRun, Taxonomy } from '../../checks/index.js';

interface Parts {
  readonly run: CheckRun;
  readonly hasRules: boolean;
  readonly taxonomy: Taxonomy | undefined;
}

/** What the analysis could not tell, and how to get it. */
export function gapsOf({ run, hasRules, taxonomy }: Parts): string[] {
  const isEmpty = taxonomy?.overall.recent.rows === 0;
  const unexplained = (taxonomy?.categories ?? []).flatMap(({ name, explanation }) =>
    explanation?.error === undefined
      ? []
      : [`The segments behind the change in “${name}” are not known. ${explanation.error}`],
  );
  return [
    run.checks.length === 0 &&
      'The project has no checks. Have some proposed with: askbook check --propose --save',
    // With no failure there is nothing to sort, and most projects need no taxonomy.
    !hasRules &&
      run.state !== 'green' &&
      'Failures are not sorted into categories, and no fixes were searched for: the project has no taxonomy.yaml.',
    isEmpty &&
      `There are no ${taxonomy.subject} from ${taxonomy.recent.from} on, so no failures were sorted. For older data, give --today the day after its last.`,
    !isEmpty &&
      taxonomy?.overall.usual === null &&
      'Failures have no trend yet: it takes 7 earlier days with rows.',
    ...unexplained,
  ].filter((gap) => typeof gap === 'string');
}
