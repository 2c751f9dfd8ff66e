import { AskbookError } from '../protocol/index.js';

/**
 * `default`: no cloud model, and search only where one is configured. `hybrid`: a cloud model may
 * plan and write SQL. `local`: neither, whatever else is configured.
 */
export type Mode = 'default' | 'hybrid' | 'local';

export const DECLARED_MODES = ['local', 'hybrid'] as const;

/** From LLM_MODE and the project's `llmMode`. Where they disagree, `local` wins. */
export function modeOf(env: NodeJS.ProcessEnv, project?: (typeof DECLARED_MODES)[number]): Mode {
  const setting = env.LLM_MODE?.trim().toLowerCase() ?? '';
  const mode = DECLARED_MODES.find((each) => each === (setting || project));
  if (setting && !mode) {
    const remedy = 'Set it to local or hybrid, or unset it.';
    throw new AskbookError('usage', `LLM_MODE is "${setting}", which is not a mode.`, remedy);
  }
  return project === 'local' ? project : (mode ?? 'default');
}
