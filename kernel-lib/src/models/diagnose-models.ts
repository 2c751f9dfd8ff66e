import type { Finding, Problem } from '../protocol/index.js';
import { surveyOllama } from './ollama/survey.js';
import { openModel } from './open-model.js';
import { installedModels } from './store/installed-models.js';
import { isSuitable } from './merit.js';
import { EmbeddedModel } from './embedded/embedded-model.js';
import { engineFinding } from './embedded/engine-finding.js';

const warning = (subject: string, { cause, remedy }: Problem): Finding => ({
  subject,
  state: 'warning',
  detail: cause,
  remedy,
});

async function ollamaFinding(env: NodeJS.ProcessEnv): Promise<Finding> {
  const subject = 'Ollama';
  const survey = await surveyOllama({ env });
  if ('problem' in survey) {
    if (!survey.absent) return warning(subject, survey.problem);
    return { subject, state: 'ok', detail: `${survey.problem.cause} It is optional.` };
  }
  const running = `It runs at ${survey.address.host}`;
  const best = survey.models.find(isSuitable);
  if (best) return { subject, state: 'ok', detail: `${running}, with ${best.name}.` };
  const cause = `${running}, with no local chat model that suits Askbook.`;
  return warning(subject, { code: 'no-model', cause, remedy: 'Run `ollama pull qwen2.5-coder`.' });
}

async function choiceFindings(env: NodeJS.ProcessEnv): Promise<Finding[]> {
  const subject = 'Language model';
  const opened = await openModel(undefined, { env });
  if (!opened.model) return [{ ...warning(subject, opened.problem), state: 'missing' }];
  const { identity, contextTokens } = opened.model;
  const chosen = `${identity.name}, on this machine, with a context of ${contextTokens} tokens.`;
  return [
    { subject, state: 'ok', detail: [chosen, ...opened.notices].join(' ') },
    ...(opened.model instanceof EmbeddedModel ? [await engineFinding(env)] : []),
  ];
}

/** The lines of `askbook doctor` about models. It loads no weights. */
export async function diagnoseModels({ env }: { env: NodeJS.ProcessEnv }): Promise<Finding[]> {
  const [choice, ollama, { problems }] = await Promise.all([
    choiceFindings(env),
    ollamaFinding(env),
    installedModels(env),
  ]);
  return [...choice, ollama, ...problems.map((problem) => warning('Model file', problem))];
}
