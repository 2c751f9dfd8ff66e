import type { JupyterFrontEndPlugin } from '@jupyterlab/application';
import { IThemeManager } from '@jupyterlab/apputils';
import type { NotebookPanel } from '@jupyterlab/notebook';
import { IRenderMimeRegistry, type IRenderMime } from '@jupyterlab/rendermime';
import { LIVE_STYLE } from './card/live-style.js';
import { ModelPill } from './controls/model-pill.js';
import { Channels, IChannels } from './kernel/channels.js';
import type { NotebookLink } from './notebook/cell-host.js';
import { highlighting } from './notebook/highlighting.js';
import { templates } from './notebook/templates.js';
import { OutputRenderer } from './output-renderer.js';
import { CARD_STYLE, OUTPUT_MIME } from './protocol.js';
import { sidebar } from './sidebar/plugin.js';

const answers: JupyterFrontEndPlugin<Channels> = {
  id: 'askbook-labextension:answers',
  description: "Draws Askbook's answers and charts, and links each notebook to its kernel.",
  autoStart: true,
  provides: IChannels,
  requires: [IRenderMimeRegistry],
  optional: [IThemeManager],
  activate(app, registry: IRenderMimeRegistry, themes: IThemeManager | null) {
    document.head.appendChild(document.createElement('style')).textContent =
      CARD_STYLE + LIVE_STYLE;
    const factory = (link?: NotebookLink): IRenderMime.IRendererFactory => ({
      // Safe for untrusted notebooks: it draws checked data, and never markup from the file.
      safe: true,
      mimeTypes: [OUTPUT_MIME],
      defaultRank: 0,
      createRenderer: () => new OutputRenderer(themes, link),
    });
    registry.addFactory(factory());

    const channels = new Channels();
    app.docRegistry.addWidgetExtension('Notebook', {
      createNew(panel: NotebookPanel) {
        const channel = channels.of(panel.sessionContext);
        panel.content.rendermime.addFactory(factory({ panel, channel }));
        const pill = new ModelPill();
        pill.follow(channel);
        if (!panel.toolbar.insertBefore('kernelName', 'askbookModel', pill))
          panel.toolbar.addItem('askbookModel', pill);
        return pill;
      },
    });
    return channels;
  },
};

export default [answers, sidebar, templates, highlighting];
