import { Widget } from '@lumino/widgets';
import { button } from '../element.js';
import type { PendingApproval, ToKernel } from '../protocol.js';
import { approvalForm } from './approval-form.js';

/** What stands beneath an answer that is still running: its approval, and Stop. */
export class RunControls extends Widget {
  #approval: { id: string; form: HTMLElement } | undefined;

  constructor(
    private readonly send: (message: ToKernel) => void,
    stop?: () => void,
  ) {
    super();
    this.addClass('abx-controls');
    // Or the notebook would take Enter and the letters for its own shortcuts.
    this.node.dataset.lmSuppressShortcuts = 'true';
    if (stop) this.node.append(button('Stop', 'plain', stop));
  }

  /** Gives the form if it is new. */
  showApproval(approval: PendingApproval | undefined): HTMLElement | undefined {
    if (approval?.id === this.#approval?.id) return undefined;
    this.#approval?.form.remove();
    this.#approval = undefined;
    if (!approval) return undefined;
    const { id } = approval;
    const form = approvalForm(approval, (decision) =>
      this.send({ kind: 'decide', approval: id, decision }),
    );
    this.#approval = { id, form };
    this.node.prepend(form);
    form.querySelector<HTMLElement>('textarea:not([hidden])')?.focus();
    return form;
  }
}
