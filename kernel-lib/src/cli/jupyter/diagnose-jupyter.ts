import type { Finding } from '../../protocol/index.js';

/** Node, Python, JupyterLab, papermill, the kernelspec and the builds, each with how to mend it. */
export async function diagnoseJupyter(): Promise<Finding[]> {
  const { diagnose, layout } = await import('../../../setup/index.js');
  return diagnose(layout());
}
