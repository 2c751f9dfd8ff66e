import { SessionContext } from '@jupyterlab/apputils';
import { URLExt } from '@jupyterlab/coreutils';
import { ServerConnection, type ServiceManager } from '@jupyterlab/services';
import { UUID } from '@lumino/coreutils';
import { KERNEL_NAME } from '../kernel/kernel-state.js';

/** A kernel in the server's root folder, which ends when its context is disposed or the page goes. */
export function startOwnKernel(services: ServiceManager.IManager): SessionContext {
  const context = new SessionContext({
    sessionManager: services.sessions,
    specsManager: services.kernelspecs,
    kernelManager: services.kernels,
    path: `askbook-sidebar-${UUID.uuid4()}`,
    name: 'Askbook sidebar',
    type: 'askbook',
    kernelPreference: { name: KERNEL_NAME, shutdownOnDispose: true },
  });
  const leave = () => {
    if (!context.session) return;
    const settings = services.serverSettings;
    const url = URLExt.join(settings.baseUrl, 'api/sessions', context.session.id);
    // Only a request that is kept alive outlasts its page.
    ServerConnection.makeRequest(url, { method: 'DELETE', keepalive: true }, settings).catch(
      () => undefined,
    );
  };
  window.addEventListener('pagehide', leave);
  context.disposed.connect(() => window.removeEventListener('pagehide', leave));
  context.initialize().catch(console.warn);
  return context;
}
