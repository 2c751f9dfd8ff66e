import type { Guard } from '../../guard/index.js';
import { AskbookError } from '../../protocol/index.js';
import type { Project } from '../project.js';
import { Connection } from './connection.js';
import type { SourceOptions } from './find-sources.js';
import { openSources } from './open-sources.js';
import { scopeGap } from './scope-gap.js';

interface Rules {
  readonly guard: Guard;
  /** These outrank the project's. */
  readonly limits: { readonly rowCap?: number; readonly timeoutSeconds?: number };
  readonly servesRoles?: boolean;
  /** Without this, a scope that names what the data lacks gives only a notice. */
  readonly mustFitScope?: boolean;
}

/** Opens the sources, and puts them behind the guard under the project's rules. */
export async function connect(
  project: Project,
  sources: readonly string[],
  options: SourceOptions,
  { guard, limits, servesRoles, mustFitScope }: Rules,
): Promise<Connection> {
  const { settings, scope } = project;
  const opened = await openSources(sources, options, servesRoles);
  try {
    const gap = sources.length > 0 && scopeGap(scope, await opened.warehouse.catalog());
    if (gap && mustFitScope)
      throw new AskbookError('bad-project', gap, 'Correct `scope` in askbook.yaml.');
    const policy = {
      rowCap: limits.rowCap ?? settings.rowCap,
      timeoutMs: (limits.timeoutSeconds ?? settings.timeoutSeconds) * 1000,
      scope,
    };
    const notices = [...opened.notices, ...(gap ? [gap] : [])];
    return new Connection(project, { ...opened, notices }, sources, policy, guard);
  } catch (error) {
    await opened.warehouse.close();
    throw error;
  }
}
