import { element } from '../../../../labextension/src/element.js';

const MARGIN = 8;

/** Opens beneath its anchor. The browser closes it on Esc or a click elsewhere. */
export function openMenu(anchor, label, items) {
  const attributes = { popover: '', role: 'dialog', 'aria-label': label, tabindex: '-1' };
  const menu = document.body.appendChild(element('div', attributes, ...items));
  const buttons = [...menu.querySelectorAll('button')];
  menu.addEventListener('toggle', ({ newState }) => newState === 'closed' && menu.remove());
  menu.addEventListener('click', ({ target }) => buttons.includes(target) && menu.hidePopover());
  menu.addEventListener('keydown', (event) => {
    const step = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 }[event.key];
    if (step) buttons.at((buttons.indexOf(event.target) + step) % buttons.length)?.focus();
    else if (event.key === 'Escape') {
      menu.hidePopover();
      anchor.focus();
    } else return;
    event.preventDefault();
  });
  menu.showPopover();
  const { left, bottom } = anchor.getBoundingClientRect();
  const room = document.documentElement.clientWidth - menu.offsetWidth - MARGIN;
  menu.style.left = `${scrollX + Math.max(MARGIN, Math.min(left, room))}px`;
  menu.style.top = `${scrollY + bottom + 4}px`;
  (buttons[0] ?? menu).focus();
}
