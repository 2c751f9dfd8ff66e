import { parse, sep } from 'node:path';
import type { TypeScript } from './load-tslab.js';

/**
 * Shows the compiler a package under a made-up path, which it gives back. The compiler refuses to
 * name a type through `node_modules`, so an installed Askbook's results could not be variables.
 */
export function mountPackage(sys: TypeScript['sys'], root: string): string {
  const mount = `${parse(root).root.replaceAll(sep, '/')}askbook-package`;
  const isMounted = (path: string) => `${path}/`.startsWith(`${mount}/`);
  const real = (path: string) => (isMounted(path) ? root + path.slice(mount.length) : path);
  const own = { ...sys };
  sys.readFile = (path, encoding) => own.readFile(real(path), encoding);
  sys.fileExists = (path) => own.fileExists(real(path));
  sys.directoryExists = (path) => own.directoryExists(real(path));
  sys.watchFile = (path, ...rest) =>
    isMounted(path) || !own.watchFile ? { close: () => undefined } : own.watchFile(path, ...rest);
  return mount;
}
