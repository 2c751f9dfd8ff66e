// Runs before anything else, so it uses only what old releases of Node understand.

export const NODE_REMEDY = 'Install Node.js 20.19 or later from https://nodejs.org.';

/** @param {string} version */
export function isSupportedNode(version) {
  const [major = 0, minor = 0] = version.split('.').map(Number);
  return major > 20 || (major === 20 && minor >= 19);
}
