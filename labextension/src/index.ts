import type { JupyterFrontEndPlugin } from '@jupyterlab/application';
import { IThemeManager } from '@jupyterlab/apputils';
import { IRenderMimeRegistry } from '@jupyterlab/rendermime';
import { OutputRenderer } from './output-renderer.js';
import { CARD_STYLE, OUTPUT_MIME } from './protocol.js';

const answers: JupyterFrontEndPlugin<void> = {
  id: 'askbook-labextension:answers',
  description: "Draws Askbook's answers and charts.",
  autoStart: true,
  requires: [IRenderMimeRegistry],
  optional: [IThemeManager],
  activate(_app, registry: IRenderMimeRegistry, themes: IThemeManager | null) {
    document.head.appendChild(document.createElement('style')).textContent = CARD_STYLE;
    registry.addFactory({
      // Safe for untrusted notebooks: it draws checked data, and never markup from the file.
      safe: true,
      mimeTypes: [OUTPUT_MIME],
      defaultRank: 0,
      createRenderer: () => new OutputRenderer(themes),
    });
  },
};

export default [answers];
