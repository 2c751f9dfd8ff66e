import { join, resolve } from 'node:path';
import envPaths from 'env-paths';

export function storeFolders(env: NodeJS.ProcessEnv) {
  const cache = envPaths('askbook', { suffix: '' }).cache;
  const models = resolve(env.ASKBOOK_MODELS || join(cache, 'models'));
  // ASKBOOK_MODELS may hold the user's own things, so all that Askbook may delete is kept apart.
  const own = join(models, '.askbook');
  return {
    models,
    cards: join(own, 'cards'),
    states: join(own, 'states'),
    downloads: join(own, 'downloads'),
    converter: join(own, 'converter'),
  };
}
