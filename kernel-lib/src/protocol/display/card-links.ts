import { webAddress, type WebLink } from '../web-link.js';
import { html, type Html } from './html.js';
import { showControls } from './plain-text.js';

/** A notebook file can be edited, so each address is checked again where it is shown. */
function safeLinks(links: readonly WebLink[]) {
  return links.flatMap(({ title, url, snippet }) => {
    const address = webAddress(url);
    return address ? [{ address, title: showControls(title), snippet: showControls(snippet) }] : [];
  });
}

export function linkList(links: readonly WebLink[] = []): Html | false {
  const items = safeLinks(links).map(({ address, title, snippet }) => {
    return html`<li>
      <a href="${address.href}" target="_blank" rel="noopener noreferrer" dir="auto">${title}</a>
      <p class="ab-note">${address.host}</p>
      <p dir="auto">${snippet}</p>
    </li>`;
  });
  return (
    items.length > 0 &&
    html`<ol class="ab-links" aria-label="Sources">
      ${items}
    </ol>`
  );
}

export function linksText(links: readonly WebLink[] = []): string {
  return safeLinks(links)
    .map(({ address, title, snippet }, at) =>
      [`[${at + 1}] ${title}`, address.href, snippet].filter(Boolean).join('\n    '),
    )
    .join('\n');
}
