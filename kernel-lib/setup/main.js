// What `npm start`, `npm test` and their like run. Nothing in this folder but the bundler imports
// a package, because a fresh clone has none.
import { isSupportedNode, NODE_REMEDY } from './node-version.js';

if (isSupportedNode(process.versions.node)) {
  import('./run-task.js').then(({ runTask }) => runTask(process.argv.slice(2)));
} else {
  console.error(`Node.js ${process.versions.node} is too old for Askbook. ${NODE_REMEDY}`);
  process.exitCode = 1;
}
