import { MenuSvg } from '@jupyterlab/ui-components';
import { CommandRegistry } from '@lumino/commands';
import { shorten, showControls, type Answer, type DrillOffer, type Mark } from '../protocol.js';
import type { Scene } from './actions.js';
import type { View } from './view.js';

interface Spot {
  readonly x: number;
  readonly y: number;
}

/** Offers what can be done with a mark, and gives the view that the reader picks. */
export async function drillFrom(
  scene: Scene,
  mark: Mark | undefined,
  spot: Spot,
): Promise<View | undefined> {
  const { answer, kernel, status } = scene;
  if (!answer.origin || !mark) {
    const plain = answer.origin ? 'Use Edit as SQL.' : 'Run the cell again.';
    const remedy = answer.steps ? 'Ask about that part in a question of its own.' : plain;
    status.say(`This chart cannot be drilled into. ${remedy}`);
    return undefined;
  }
  const reply: (Answer & { offers?: readonly DrillOffer[] }) | undefined = await kernel.run(
    'drill',
    answer,
    { mark },
  );
  const offer = reply?.offers && (await choose(reply.offers, spot));
  if (!offer) return undefined;
  const shown = await kernel.show('drill', answer, { mark, choice: offer.id });
  if (shown?.kind !== 'answer') return undefined;
  // SQL around a model's SQL deserves no more trust than that did.
  const { trust, model } = answer.trust === 'generated' ? answer : shown.answer;
  const output = { ...shown, answer: { ...shown.answer, trust, model } };
  return {
    crumb: offer.crumb,
    output,
    page: 0,
    style: offer.kind === 'rows' ? 'table' : undefined,
  };
}

function choose(offers: readonly DrillOffer[], { x, y }: Spot): Promise<DrillOffer | undefined> {
  const opener = document.activeElement;
  const commands = new CommandRegistry();
  const [menu, breakdowns] = [new MenuSvg({ commands }), new MenuSvg({ commands })];
  breakdowns.title.label = 'Break down by';
  menu.contentNode.setAttribute('aria-label', 'Drill down');
  return new Promise((resolve) => {
    for (const offer of offers) {
      const label = shorten(showControls(offer.label), 70);
      commands.addCommand(offer.id, { label, execute: () => resolve(offer) });
      const isBreakdown = offer.kind === 'breakdown';
      if (isBreakdown && breakdowns.items.length === 0)
        menu.addItem({ type: 'submenu', submenu: breakdowns });
      (isBreakdown ? breakdowns : menu).addItem({ command: offer.id });
    }
    for (const each of [menu, breakdowns]) each.addClass('jp-ThemedContainer');
    // A menu closes just before it runs its command.
    menu.aboutToClose.connect(() =>
      setTimeout(() => {
        if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
        resolve(undefined);
        for (const each of [menu, breakdowns]) each.dispose();
      }),
    );
    menu.open(x, y);
    menu.activateNextItem();
  });
}
