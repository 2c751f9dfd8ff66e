import { CARD_STYLE } from '../../../../kernel-lib/src/protocol/index.js';
import { LIVE_STYLE } from '../../../../labextension/src/card/live-style.js';
import { element } from '../../../../labextension/src/element.js';
import { Stage } from './stage.js';

const byId = (id) => document.getElementById(id);
const packed = Uint8Array.from(atob(byId('recording').textContent), (each) => each.charCodeAt(0));
const scenes = await new Response(
  new Blob([packed]).stream().pipeThrough(new DecompressionStream('gzip')),
).json();

document.head.append(element('style', {}, CARD_STYLE + LIVE_STYLE));
const links = scenes.map(({ id, title }) => element('a', { href: `#${id}` }, title));
byId('scenes').append(...links.map((link) => element('li', {}, link)));

let stage;
function showScene() {
  const at = Math.max(
    0,
    links.findIndex(({ hash }) => hash === location.hash),
  );
  const [scene, next] = [scenes[at], scenes[(at + 1) % scenes.length]];
  for (const link of links) link.ariaCurrent = link === links[at] ? 'step' : null;
  const hadFocus = byId('guide').contains(document.activeElement);
  const onward = next === scenes[0] ? 'Start again' : `Next: ${next.title.toLowerCase()}`;
  const title = element('h2', { id: 'title', tabindex: '-1' }, scene.title);
  byId('guide').replaceChildren(
    title,
    element('p', {}, scene.says),
    element('ul', {}, ...scene.tries.map((words) => element('li', {}, words))),
    element('a', { class: 'onward', href: `#${next.id}` }, onward),
  );
  if (hadFocus) title.focus();
  stage?.dispose();
  stage = new Stage(byId('stage'), scene);
}

addEventListener('hashchange', () => {
  showScene();
  byId('stage').scrollIntoView({ block: 'nearest' });
});
addEventListener('keydown', ({ key, defaultPrevented }) => {
  if (key === 'Escape' && !defaultPrevented) stage.stop();
});
showScene();
