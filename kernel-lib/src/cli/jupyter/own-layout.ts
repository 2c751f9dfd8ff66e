import { join, resolve } from 'node:path';
import envPaths from 'env-paths';
import * as setup from '../../../setup/index.js';

/** The parts of the copy of Askbook that is running, be it a checkout or an installed package. */
export function ownLayout() {
  const usual = join(envPaths('askbook', { suffix: '' }).data, 'environments');
  return setup.layout(undefined, resolve(process.env.ASKBOOK_ENVIRONMENTS || usual));
}
