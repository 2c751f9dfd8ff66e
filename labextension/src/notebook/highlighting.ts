import { Prec } from '@codemirror/state';
import { Decoration, EditorView } from '@codemirror/view';
import type { JupyterFrontEndPlugin } from '@jupyterlab/application';
import { EditorExtensionRegistry, IEditorExtensionRegistry } from '@jupyterlab/codemirror';
import { magicSpans } from './magic-spans.js';

/** Past this, a cell is data that somebody pasted, and colouring it at each key would lag. */
const LONGEST_CELL = 50_000;

export const highlighting: JupyterFrontEndPlugin<void> = {
  id: 'askbook-labextension:highlighting',
  description: 'Colours magics, questions and SQL in TypeScript cells.',
  autoStart: true,
  requires: [IEditorExtensionRegistry],
  activate(_app, registry: IEditorExtensionRegistry) {
    registry.addExtension({
      name: 'askbook-magics',
      factory({ inline, model }) {
        if (!inline) return null;
        // A function is asked again at each update, as when the cell learns its language.
        const marks = EditorView.decorations.of(({ state: { doc } }) => {
          const applies = model.mimeType.includes('typescript') && doc.length <= LONGEST_CELL;
          const spans = applies ? magicSpans(doc.toString()) : [];
          return Decoration.set(
            spans.map(({ from, to, kind }) =>
              Decoration.mark({ class: `abx-code abx-code-${kind}` }).range(from, to),
            ),
          );
        });
        // The highest precedence gives the innermost element, whose colour is the one seen.
        return EditorExtensionRegistry.createImmutableExtension(Prec.highest(marks));
      },
    });
  },
};
