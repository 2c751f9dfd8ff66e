import { resolve } from 'node:path';
import { jsonLines, ragasSamples, selectQuestions, type Thresholds } from '../../evals/index.js';
import { AskbookError, type Answer } from '../../protocol/index.js';
import { ModelChoice } from '../model-choice.js';
import type { OperationRun } from '../operation.js';
import type { EvalInput } from '../operations/eval.js';
import type { Workspace } from '../workspace.js';
import { checkRagasFile } from './ragas-file.js';
import { reportAnswer } from './report-answer.js';
import type { Examination } from './run-questions.js';
import { readSuite } from './suite.js';
import { givenTrial, liveTrial, replayTrial, storedTrial, type Trial } from './trials.js';
import { writeWhole } from './write-whole.js';

type Option = keyof EvalInput;

const ASKING: Option[] = ['record', 'resume', 'replies', 'generate', 'against'];
const CHOOSING: Option[] = ['database', 'category', 'only', 'sample', 'unflagged', 'answerable'];
const EXCLUDES: readonly (readonly [Option, readonly Option[]])[] = [
  ['set', ['file']],
  ['against', ['compare']],
  ['answers', ['replies', 'generate']],
  ['replay', [...ASKING, 'answers']],
  ['show', [...ASKING, ...CHOOSING, 'answers', 'replay', 'set', 'file']],
];

export async function answerEval(
  workspace: Workspace,
  input: EvalInput,
  run: OperationRun,
): Promise<Answer> {
  refuseClashes(input);
  const path = (file: string) => resolve(workspace.cwd, file);
  if (input.ragas !== undefined) {
    const records = [input.record, input.against && otherRecord(input)];
    await checkRagasFile(
      path(input.ragas),
      records.flatMap((file) => (file ? path(file) : [])),
    );
  }
  // Read first, so that a slip in its name does not cost a run.
  let baseline = input.compare === undefined ? undefined : await storedTrial(path(input.compare));
  let trial: Trial;
  let thresholds: Thresholds = {};
  if (input.show === undefined) {
    const suite = await readSuite(workspace, input, run);
    const exam = { workspace, suite, questions: selectQuestions(suite.questions, input), run };
    const named = (input.replay ?? input.answers) ? undefined : workspace.options.model;
    if (named && workspace.options.once) await requireModel(workspace.models, named, exam);
    if (input.against !== undefined) baseline = await otherModelTrial(exam, input.against, input);
    if (input.replay !== undefined) trial = await replayTrial(exam, path(input.replay));
    else if (input.answers !== undefined)
      trial = await givenTrial(exam, path(input.answers), input);
    else trial = await liveTrial(exam, workspace.models, input);
    thresholds = suite.thresholds;
  } else trial = await storedTrial(path(input.show));

  if (input.ragas !== undefined)
    await writeWhole(path(input.ragas), jsonLines(ragasSamples(trial.scored)));
  const { minAccuracy = thresholds.minAccuracy, maxWrong = thresholds.maxWrong } = input;
  return reportAnswer(trial, baseline, { minAccuracy, maxWrong });
}

function refuseClashes(input: EvalInput): void {
  const flag = (key: Option) => (key === 'file' ? 'a file of questions' : `--${key}`);
  for (const [key, others] of EXCLUDES) {
    const other = others.find((each) => input[key] && input[each]);
    if (other)
      throw new AskbookError('usage', `${flag(key)} does not go with ${flag(other)}.`, 'Give one.');
  }
}

/** A model that was named must not be scored as if it had declined everything. */
async function requireModel(models: ModelChoice, name: string, { suite, run }: Examination) {
  const problem = await models.choose(name, suite.project, run.signal);
  if (problem) throw AskbookError.of(problem);
}

const otherRecord = ({ record }: EvalInput) => record?.replace(/(\.jsonl)?$/, '.against.jsonl');

async function otherModelTrial(exam: Examination, name: string, input: EvalInput) {
  const { workspace } = exam;
  const models = new ModelChoice(undefined, workspace.env, workspace.ledger);
  try {
    await requireModel(models, name, exam);
    return await liveTrial(exam, models, { ...input, record: otherRecord(input) });
  } finally {
    await models.close();
  }
}
