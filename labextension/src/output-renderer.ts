import type { IRenderMime } from '@jupyterlab/rendermime';
import { AnswerCard } from './card/answer-card.js';
import { readOutput } from './card/read-output.js';
import { OUTPUT_MIME } from './protocol.js';

/** The card as a cell's output. JupyterLab calls it again each time the kernel updates the output. */
export class OutputRenderer extends AnswerCard implements IRenderMime.IRenderer {
  renderModel({ data }: IRenderMime.IMimeModel): Promise<void> {
    const output = readOutput(data[OUTPUT_MIME]);
    const text = data['text/plain'];
    if (output) this.showOutput(output);
    else this.showUnreadable(typeof text === 'string' ? text : '');
    return Promise.resolve();
  }
}
