import { basename } from 'node:path';
import { parseChecks, type CheckSet } from '../../checks/index.js';
import { AskbookError, createAnswer, type Answer, type RunOptions } from '../../protocol/index.js';
import { nearest } from '../../semantic/index.js';
import type { CheckInput } from '../operations/check.js';
import type { Workspace } from '../workspace.js';
import { answerProposals } from './answer-proposals.js';
import { saveChecks, writeNotebook } from './check-files.js';
import { refuseMixed, refuseUnpermitted } from './check-input.js';
import { openRuns } from './kept-runs.js';
import { projectChecks } from './project-checks.js';
import { runAnswer } from './run-answer.js';
import { runFiledSet, runProjectChecks, runSet } from './run-set.js';

export async function answerCheck(workspace: Workspace, input: CheckInput, run: RunOptions) {
  // No name has a colon, and all YAML of a check does.
  const yaml = input.checks?.includes(':') ? input.checks : undefined;
  refuseMixed(input, yaml);
  await refuseUnpermitted(workspace, input, yaml);
  const { project } = await workspace.connection(run);
  if (input.notebook !== undefined)
    return writeNotebook(workspace, project, input.notebook, input.onlyIn);
  if (input.onlyIn !== undefined && input.onlyIn !== basename(project.folder ?? ''))
    return createAnswer({ text: `Passed over: this is for the project ${input.onlyIn}.` });
  if (input.propose) return answerProposals(workspace, project, input.save ?? false, run);
  if (input.show) {
    const { text, file } = await projectChecks(project);
    const columns = [{ name: basename(file), type: 'text', nativeType: 'VARCHAR' } as const];
    return createAnswer({ columns, rows: [[text]] });
  }
  if (!input.checks) return answerAll(workspace, input.saveAs, run);

  const set = yaml ? await parseChecks(yaml) : chosen(await projectChecks(project), input.checks);
  if (set.checks.length + set.statements.length === 0)
    throw new AskbookError('usage', 'The cell has no checks.', 'Write one, or run %check alone.');
  const answer = runAnswer(await (yaml ? runSet : runFiledSet)(workspace, set, run));
  if (!input.save) return answer;
  const saved = await saveChecks(workspace, project, set);
  return { ...answer, text: `${answer.text} ${saved}` };
}

async function answerAll(
  workspace: Workspace,
  name: string | undefined,
  run: RunOptions,
): Promise<Answer> {
  const done = await runProjectChecks(workspace, run, { keep: false });
  const runs = await openRuns(workspace);
  const before = await runs.newest(1, (id) => id < done.id);
  const answer = runAnswer(done, { earlier: before.runs[0] });
  if (name !== undefined) await runs.keepAs(name, done);
  // On a read-only disk, what the checks found still counts.
  const unkept = await runs.keep(done).then(
    () => [],
    (error: unknown) => [(error as Error).message],
  );
  const text = name === undefined ? answer.text : `${answer.text} Kept as the baseline ${name}.`;
  return { ...answer, text, notices: [...unkept, ...answer.notices, ...before.notices] };
}

function chosen(set: CheckSet, typed: string): CheckSet {
  const wanted = typed.split(/[\s,]+/).filter(Boolean);
  const names = [...set.checks.map(({ id }) => id), ...set.statements.map(({ name }) => name)];
  const unknown = wanted.find((name) => !names.includes(name));
  if (unknown !== undefined) {
    const meant = nearest(unknown, names);
    const remedy = meant ? `Did you mean ${meant}?` : '`%check --show` shows them.';
    throw new AskbookError('usage', `No check or statement is called ${unknown}.`, remedy);
  }
  return {
    ...set,
    checks: set.checks.filter(({ id }) => wanted.includes(id)),
    statements: set.statements.filter(({ name }) => wanted.includes(name)),
  };
}
