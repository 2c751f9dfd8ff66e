import type { ISessionContext } from '@jupyterlab/apputils';

export const KERNEL_NAME = 'askbook';

export type KernelState = 'ready' | 'starting' | 'absent' | 'other' | 'offline' | 'mismatched';

/** Why no question can be asked, and what to do about it. */
export const OBSTACLES: Partial<Record<KernelState, readonly [cause: string, remedy: string]>> = {
  absent: ['No kernel is running.', 'Start one to ask a question.'],
  other: ['This notebook now runs another kernel.', 'Switch back to Askbook to ask a question.'],
  offline: ['The Jupyter server cannot be reached.', 'Check that it is running.'],
  mismatched: [
    'The kernel and this page are from different releases of Askbook.',
    'Restart the kernel and reload the page.',
  ],
};

/**
 * `ready` says that the kernel can take a comm, and not yet that it has one. The kernel's status
 * cannot tell: JupyterLab leaves it at "unknown" or "restarting" until something has been run.
 */
export function stateOf(context: ISessionContext, hasConnected: boolean): KernelState {
  const kernel = context.session?.kernel;
  if (!kernel)
    return /initializing|starting/.test(context.kernelDisplayStatus) ? 'starting' : 'absent';
  if (kernel.name !== KERNEL_NAME) return 'other';
  if (kernel.status === 'dead' || context.isTerminating) return 'absent';
  if (context.isRestarting) return 'starting';
  if (kernel.connectionStatus === 'connected') return 'ready';
  const isComing = !hasConnected || kernel.status.includes('restarting');
  return kernel.connectionStatus === 'connecting' && isComing ? 'starting' : 'offline';
}
