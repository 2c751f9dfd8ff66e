import type { Answer } from '../../protocol/index.js';
import { openSession } from '../../session/index.js';

/** Exports the executed notebook, and says so in the run's outcome. Half a run replaces no page. */
export async function addPage(outcome: Answer, notebook: string, out: string): Promise<Answer> {
  if (outcome.status === 'failed' || outcome.status === 'cancelled')
    return { ...outcome, notices: [...outcome.notices, `This run did not write ${out}.`] };
  const session = openSession({ once: true });
  const page = await session
    .run('export', { notebook: [notebook], out })
    .finally(() => session.close());
  if (page.status !== 'answered') return { ...page, notices: [...page.notices, outcome.text] };
  const { text, notices, figures } = page;
  return { ...outcome, text: `${outcome.text}\n${text}`, notices, figures };
}
