import { basename, join, resolve } from 'node:path';
import { cacheFolder } from '../../egress/index.js';
import { compareRuns, readGivenAnswers, readRun, RUN_VERSION } from '../../evals/index.js';
import type { GoldenQuestion, RunHeader, Scored } from '../../evals/index.js';
import { AskbookError } from '../../protocol/index.js';
import { counted } from '../../semantic/index.js';
import type { ModelChoice } from '../model-choice.js';
import type { EvalInput } from '../operations/eval.js';
import { RunLog } from './run-log.js';
import { runQuestions, type Examination, type Examinee } from './run-questions.js';
import { checksumOf, Tape } from './tape.js';
import { RecordingModels, ReplayedModels } from './taped-models.js';

/** One pass over the questions. */
export interface Trial {
  readonly header: RunHeader;
  readonly kind: 'live' | 'replay' | 'stored';
  readonly scored: readonly Scored[];
  /** How many questions the run, or the file of answers, stops short of. */
  readonly unanswered: number;
  readonly notices: readonly string[];
}

const stampOf = (question: GoldenQuestion) => checksumOf(question).slice(0, 8);

function headerOf({ workspace, suite, questions }: Examination, label: string, generate = false) {
  return {
    askbookEval: RUN_VERSION,
    label,
    today: workspace.today(suite.project),
    generate,
    questions: questions.map((question) => [question.id, stampOf(question)]),
  } satisfies RunHeader;
}

export async function liveTrial(exam: Examination, real: ModelChoice, input: EvalInput) {
  const { workspace, suite, run } = exam;
  await real.check();
  const cloud = await real.cloud(suite.project, run.signal, run.receipt);
  if (cloud && 'code' in cloud) throw AskbookError.of(cloud);
  const opened = await real.current(suite.project, run.signal, run.receipt);
  const [local, remote] = [opened.model, cloud].map((model) =>
    model ? { name: model.identity.name, contextTokens: model.contextTokens } : undefined,
  );
  const label = (remote ?? local)?.name ?? 'no model';
  const recorded = { local: local && { ...local, isSmall: opened.model?.isSmall }, cloud: remote };
  const header = { ...headerOf(exam, label, input.generate), ...recorded };
  const tape = new Tape(input.replies && resolve(workspace.cwd, input.replies));
  const models = new RecordingModels(workspace, real, tape);
  const trial = await logged(exam, { header, models, tape }, input);
  const notices = [
    !opened.model && !cloud && `${opened.problem.cause} Only rules and verified queries answered.`,
    tape.cached > 0 &&
      `Replies from the cache: ${tape.cached}. Waits include the time that they first took.`,
  ].filter((notice) => notice !== false);
  return { ...trial, notices: [...trial.notices, ...notices] };
}

/** Scores another system's answers, on the questions that it was asked. */
export async function givenTrial(all: Examination, file: string, input: EvalInput) {
  const given = await readGivenAnswers(file);
  const exam = { ...all, questions: all.questions.filter(({ id }) => given.has(id)) };
  const absent = all.questions.length - exam.questions.length;
  if (exam.questions.length === 0)
    throw new AskbookError('usage', `${file} answers none of these questions.`, 'Check its ids.');
  const tape = new Tape();
  const [header, models] = [
    headerOf(exam, basename(file)),
    new ReplayedModels(all.workspace, {}, tape),
  ];
  const trial = await logged(exam, { header, models, tape, given }, input);
  const left = `${basename(file)} has no line for ${counted(absent, 'question')}, left out here.`;
  return {
    ...trial,
    unanswered: absent,
    notices: absent > 0 ? [...trial.notices, left] : trial.notices,
  };
}

async function logged(exam: Examination, examinee: Examinee, input: EvalInput): Promise<Trial> {
  const { workspace, suite, questions } = exam;
  const log = await RunLog.open(examinee.header, {
    record: input.record && resolve(workspace.cwd, input.record),
    folder: join(cacheFolder(workspace.env), 'evals', 'unfinished'),
    data: [suite.project.folder, suite.sources, input.set],
    resume: input.resume ?? false,
  });
  const { header, entries } = log;
  const resumed = `Resumed after ${counted(entries.length, 'question')}.`;
  try {
    for await (const entry of runQuestions(exam, { ...examinee, header }, entries))
      await log.add(entry);
  } finally {
    await log.end(entries.length === questions.length);
  }
  const scored = entries.map((entry) => entry.scored);
  return { header, kind: 'live', scored, unanswered: 0, notices: input.resume ? [resumed] : [] };
}

/** Asks a recorded run's questions again, on its day and with its model's replies. */
export async function replayTrial(all: Examination, file: string): Promise<Trial> {
  const recorded = await readRun(file);
  const { header } = recorded;
  const then = new Map(recorded.entries.map(({ scored }) => [scored.id, scored]));
  const known = new Set(all.suite.questions.map(({ id }) => id));
  const gone = [...then.keys()].filter((id) => !known.has(id));
  const questions = all.questions.filter(({ id }) => then.has(id));
  if (gone.length > 0 || questions.length === 0) {
    const cause = `${file} is a run of other questions${gone[0] ? `, such as “${gone[0]}”` : ''}.`;
    throw new AskbookError('usage', cause, 'Give the project, file or set that it was made with.');
  }
  const tape = new Tape();
  const models = new ReplayedModels(all.workspace, header, tape);
  const scored: Scored[] = [];
  for await (const entry of runQuestions({ ...all, questions }, { header, models, tape, recorded }))
    scored.push({ ...entry.scored, waitMs: then.get(entry.scored.id)?.waitMs ?? 0 });

  const stamps = new Map(header.questions);
  const edited = questions.filter((question) => stamps.get(question.id) !== stampOf(question));
  const { flips } = compareRuns([...then.values()], scored);
  const changes = flips.map(({ id, before, after }) => `${id} (${before}, now ${after})`);
  const { unanswered, notices: unfinished } = shortfall(header, then.size);
  const notices = [
    ...unfinished,
    edited.length > 0 && `Edited since the recording: ${edited.map(({ id }) => id).join(', ')}.`,
    flips.length > 0 && `Not as in the recording: ${changes.join(', ')}.`,
  ].filter((notice) => notice !== false);
  return { header, kind: 'replay', scored, unanswered, notices };
}

export async function storedTrial(file: string): Promise<Trial> {
  const { header, entries } = await readRun(file);
  const scored = entries.map((entry) => entry.scored);
  return { header, kind: 'stored', scored, ...shortfall(header, scored.length) };
}

function shortfall({ questions, label }: RunHeader, count: number) {
  const unanswered = questions.length - count;
  const notice = `The run with ${label} is unfinished: it has ${count} of ${questions.length} questions.`;
  return { unanswered, notices: unanswered > 0 ? [notice] : [] };
}
