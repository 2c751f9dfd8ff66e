import { execFileSync } from 'node:child_process';
import { layout } from '../../../kernel-lib/setup/layout.js';
import { peerFile } from './peer-python.js';
import { median } from './timing.js';

const MEASURES = { start: 'ms', 'warm sql': 'ms', memory: 'MB' };
const PEERS = ['ipykernel + DuckDB', 'JupySQL'];

export const START_ROWS = Object.keys(MEASURES).map((feature) => ({
  feature,
  through: 'jupyter_client',
  input: 'SELECT 1',
}));

/** Through Jupyter's own client, whose waits are part of what a user waits for. */
export function timeKernelStart({ python }, wanted) {
  const args = [peerFile('kernels.py'), process.execPath, layout().bundle];
  const runs = JSON.parse(execFileSync(python, args, { stdio: ['ignore', 'pipe', 'pipe'] }));
  return wanted.flatMap((row) => {
    const typical = (kernel) => median(runs.map((run) => run[kernel][row.feature]));
    const own = { askbook: typical('Askbook'), unit: MEASURES[row.feature], runs: runs.length };
    return PEERS.map((peerName) => ({ ...row, ...own, peerName, peer: typical(peerName) }));
  });
}
