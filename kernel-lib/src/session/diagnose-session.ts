import { diagnoseSearch, modeOf } from '../egress/index.js';
import { AskbookError, redactSecrets, type Finding } from '../protocol/index.js';
import type { SessionOptions } from './session.js';
import { Workspace } from './workspace.js';

/** Checks the project, its data and the models, as a session with these options would meet them. */
export async function diagnoseSession(options: SessionOptions): Promise<Finding[]> {
  const workspace = new Workspace(options);
  const { diagnoseModels } = await import('../models/index.js');
  const models = await diagnoseModels({ env: workspace.env });
  let subject = 'Project';
  const findings: Finding[] = [];
  try {
    const { folder, settings } = await workspace.project();
    if (folder !== undefined) {
      await (await import('./asking/definitions.js')).loadDefinitions(folder);
      findings.push({ subject, state: 'ok', detail: folder });
    }
    subject = 'Web search';
    findings.push(
      diagnoseSearch(settings.search, workspace.env, modeOf(workspace.env, settings.llmMode)),
    );
    subject = 'Cloud model';
    findings.push(...(await workspace.models.diagnose(await workspace.project())));
    subject = 'Data';
    const { sources, warehouse } = await workspace.connection();
    if (sources.length > 0) findings.push(...(await warehouse.diagnose()));
    else
      findings.push({
        subject,
        state: 'ok',
        detail: 'None given; name a source with --db to check it.',
      });
  } catch (error) {
    if (!(error instanceof AskbookError)) throw error;
    const { cause, remedy } = error.problem;
    findings.push({ subject, state: 'missing', detail: redactSecrets(cause), remedy });
  } finally {
    await workspace.close();
  }
  return [...models, ...findings];
}
