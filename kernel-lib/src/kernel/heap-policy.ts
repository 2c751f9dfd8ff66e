import { setFlagsFromString } from 'node:v8';

/** V8 complains of a flag that it does not know, and these are known up to Node.js 22. */
const hasFlags = () => Number.parseInt(process.versions.node) <= 22;

/**
 * On a machine with much memory, V8 lets garbage pile up by some 15 MB every 50 questions. Kernels
 * are many and mostly idle, so each gives a few milliseconds a question to stay the same size.
 */
export function keepHeapSmall(): void {
  if (hasFlags()) setFlagsFromString('--optimize-for-size --semi-space-growth-factor=1');
}

/** The compiler, the user's own code, and large cells and results get V8's usual, quicker heap. */
export function letHeapGrow(): void {
  if (hasFlags()) setFlagsFromString('--no-optimize-for-size --semi-space-growth-factor=2');
}
