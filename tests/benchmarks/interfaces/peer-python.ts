import { execFileSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { findPython } from '../../../kernel-lib/setup/find-python.js';
import { layout } from '../../../kernel-lib/setup/layout.js';

export const peerFile = (name) => fileURLToPath(new URL(`../peers/${name}`, import.meta.url));

/** A Python with the peers, installed once in an environment of their own inside `home`. */
export async function installPeers(home) {
  const { venv, python } = layout(home);
  const done = join(venv, 'installed');
  if (existsSync(done)) return python;
  const run = (program, ...args) => execFileSync(program, args, { stdio: ['ignore', 2, 2] });
  run((await findPython()).program, '-m', 'venv', '--clear', venv);
  // Without compiled bytecode, the peers would start several times slower.
  run(python, '-m', 'pip', 'install', '--compile', '-qr', peerFile('kernel-requirements.txt'));
  writeFileSync(done, '');
  return python;
}

/** A cell after which `run(STEP)` runs that step of the input's plan. */
export function peerSetUp({ folder }) {
  const [peers, plan] = [peerFile(''), join(folder, 'plan.json')].map((it) => JSON.stringify(it));
  return `import sys; sys.path.append(${peers}); import bare; run = bare.connect(${plan})`;
}

export const ipykernel = (python) => [python, '-m', 'ipykernel_launcher', '-f'];
