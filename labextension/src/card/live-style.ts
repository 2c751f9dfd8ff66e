import { scopedStyle } from '../protocol.js';

const MUTED = 'var(--jp-ui-font-color2)';
const LINK = 'color:var(--jp-content-link-color)';

/** What only a card in JupyterLab has, on top of the style that it shares with the HTML form. */
export const LIVE_STYLE = scopedStyle({
  ':where(button,select,input)':
    'box-sizing:border-box;font:inherit;color:inherit;background:none;border:0;padding:0;margin:0;border-radius:var(--jp-border-radius)',
  ':is(button,select)': 'cursor:pointer',
  'button.ab-pill': 'padding:1px 9px;border-radius:10px;background:#8882',
  ':is(button,select,input,summary,nav,.ab-table,.ab-chart):focus-visible':
    'outline:2px solid var(--jp-brand-color1);outline-offset:-2px',
  ':is(button,select):hover': 'background:#8883',
  ':is(.ab-off,[aria-disabled=true])': 'opacity:.45;cursor:default',
  ':is(.ab-actions,.ab-status,.ab-pager,.ab-trail,ul.ab-choices)':
    'display:flex;flex-wrap:wrap;gap:4px 6px;align-items:center;font-size:12px',
  ':is(.ab-actions>*,.ab-status :is(button,input),.ab-choices button)':
    'min-height:24px;padding:2px 9px;border:1px solid var(--jp-border-color2)',
  option: 'background:var(--jp-layout-color1);color:var(--jp-ui-font-color1)',
  'ul.ab-choices': 'padding:0;list-style:none;font-size:13px',
  '.ab-choices button': `${LINK};border-radius:12px;text-align:start;overflow-wrap:anywhere`,
  // It stays in the page while empty, or a screen reader would miss its first words.
  '[data-part=status]:has(.ab-status:empty)': 'position:absolute',
  '.ab-status': 'overflow-wrap:anywhere',
  '.ab-status[data-tone=warning]:not(:empty)':
    'padding:4px 10px;border-left:3px solid #f0a020;background:#f0a0201a',
  '.ab-status input': 'flex:1 1 200px;min-width:0;background:var(--jp-input-active-background)',
  'th:has(button)': 'padding:0',
  'th button': 'width:100%;padding:3px 12px;text-align:inherit;white-space:pre',
  'th[aria-sort=ascending] button::after': 'content:" ▲" / "";font-size:9px',
  'th[aria-sort=descending] button::after': 'content:" ▼" / "";font-size:9px',
  '.ab-pager': `gap:0;margin-top:4px;color:${MUTED};font-variant-numeric:tabular-nums`,
  '.ab-pager :is(button,span)': 'min-width:24px;padding:2px 4px',
  '.ab-pager button': 'font-size:16px;line-height:20px;color:var(--jp-ui-font-color1)',
  // The note takes the table's width, and does not set it.
  'p.ab-part':
    'box-sizing:border-box;width:0;min-width:max(100%,220px);margin-top:4px;font-size:12px',
  '[data-part=table]:has(.ab-part)': 'min-width:220px',
  '.ab-part button': LINK,
  '.ab-trail': 'list-style:none;font-size:13px;overflow-wrap:anywhere',
  '.ab-trail li+li::before': `content:"›" / "";margin-right:6px;color:${MUTED}`,
  '.ab-trail button': `${LINK};text-align:start`,
  '.ab-trail [aria-current]': 'font-weight:600',
  '.ab-point': `position:absolute;left:-9999px`,
  '.ab-chart :is(.nsewdrag,.slice .surface)': 'cursor:pointer',
});
