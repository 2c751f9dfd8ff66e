import { codeSpans } from './protocol.js';

type Child = Node | string | false | undefined;

/** Text only ever becomes a text node, so nothing that a person typed is read as markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Readonly<Record<string, string>> = {},
  ...children: readonly Child[]
): HTMLElementTagNameMap[Tag] {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children.filter((child) => child !== false && child !== undefined));
  return node;
}

/** One of Askbook's messages, with its commands set as code. */
export function message(words: string): (Node | string)[] {
  return codeSpans(words).map(({ text, isCode }) => (isCode ? element('code', {}, text) : text));
}

const LOOKS = {
  main: 'abx-button jp-mod-styled jp-mod-accept',
  plain: 'abx-button jp-mod-styled abx-plain',
  chip: 'abx-chip',
};

export function button(label: string, look: keyof typeof LOOKS, act: () => unknown) {
  const node = element('button', { type: 'button', class: LOOKS[look], dir: 'auto' }, label);
  node.addEventListener('click', () => void act());
  return node;
}
