import { diagnose } from '../../../setup/index.js';
import type { Finding } from '../../protocol/index.js';
import { ownLayout } from './own-layout.js';

/** Node, Python, JupyterLab, papermill, the kernelspec and the builds, each with how to mend it. */
export const diagnoseJupyter = (): Promise<Finding[]> => diagnose(ownLayout());
