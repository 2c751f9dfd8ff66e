import { throughBrowser } from './through-browser.js';
import { throughCommand } from './through-command.js';
import { throughHttp } from './through-http.js';
import { throughKernel } from './through-kernel.js';

/**
 * `start` gives `open(input)`, which gives the two sides, `askbook` and `peer`. Each side runs a
 * step, and gives its time and the text that it showed.
 */
export const INTERFACES = {
  kernel: { start: throughKernel, peerName: 'ipykernel + DuckDB', serves: () => true },
  command: {
    start: throughCommand,
    peerName: 'Python + DuckDB',
    // A command has no conversation.
    serves: ({ kind, before, steps }) => !kind && !before && steps.length === 1,
  },
  http: {
    start: throughHttp,
    peerName: 'http.server + DuckDB',
    serves: ({ kind, steps }) => !kind && steps[0].operation !== 'load',
  },
  browser: { start: throughBrowser, peerName: 'ipykernel + DuckDB', serves: ({ kind }) => !kind },
};
