const MUTED = 'var(--jp-ui-font-color2, #777)';
const RULE = '1px solid #8884';
const CODE = 'var(--jp-code-font-family, monospace)';

// Each rule starts with the class twice, to outweigh the host page's rules for tables and lists.
// Greys are translucent, so that they suit a page that has none of JupyterLab's variables.
const RULES: Readonly<Record<string, string>> = {
  '': `display:flex;flex-wrap:wrap;gap:10px 28px;box-sizing:border-box;max-width:1100px;padding:6px 0;font:14px/1.45 var(--jp-ui-font-family, system-ui, sans-serif);color:var(--jp-ui-font-color1, inherit)`,
  '[data-part]': 'flex:0 0 100%;min-width:0',
  // A narrow table sits beside its chart.
  '[data-part=chart]': 'flex:1 1 520px;overflow:hidden',
  '[data-part=table]': 'flex:0 1 auto',
  ':is(p,dl,dt,dd,ul,ol,pre,table)': 'margin:0;padding:0;float:none;width:auto',
  ':is(pre,code)': `font:12.5px/1.5 ${CODE};white-space:pre-wrap;word-break:normal;overflow-wrap:anywhere;background:none;color:inherit;padding:0`,
  '.ab-header': 'display:flex;flex-wrap:wrap;gap:6px;align-items:center;font-size:12px',
  '.ab-pill': 'padding:1px 9px;border-radius:10px;background:#8882;overflow-wrap:anywhere',
  ':is(.ab-curated,.ab-compiled)': 'background:#1fa18733',
  ':is(.ab-generated,.ab-unavailable)': 'background:#f0a02033',
  ':is(.ab-refused,.ab-failed)': 'background:#e5484d33',
  ':is(.ab-clarify,.ab-inferred)': 'background:#3b7dd833',
  ':is(.ab-run,.ab-note,dt,summary)': `color:${MUTED};font-size:12px;font-weight:400`,
  '.ab-headline': 'display:flex;flex-wrap:wrap;gap:8px 40px',
  '.ab-headline dd': 'font-size:30px;line-height:1.2;font-weight:600;overflow-wrap:anywhere',
  'p.ab-text': 'white-space:pre-wrap;overflow-wrap:anywhere',
  'p.ab-title': 'font-weight:600',
  'p.ab-notice':
    'padding:4px 10px;border-left:3px solid #f0a020;background:#f0a0201a;font-size:13px;white-space:pre-wrap;overflow-wrap:anywhere',
  '.ab-notice+p.ab-notice': 'padding-top:0',
  '.ab-notice+p.ab-note': 'margin-top:6px',
  'code.ab-code': 'display:inline-block;padding:0 3px;border-radius:3px;background:#8882',
  abbr: 'text-decoration:underline dotted;cursor:help',
  '.ab-reading': 'display:flex;flex-wrap:wrap;gap:2px 20px;font-size:13px',
  '.ab-reading div': 'display:flex;gap:6px;align-items:baseline',
  img: 'max-width:100%;height:auto;margin:0',
  '.ab-table': 'width:fit-content;max-width:100%;overflow:auto',
  table:
    'border-collapse:separate;border-spacing:0;table-layout:auto;font-size:13px;line-height:19px;font-variant-numeric:tabular-nums;color:inherit',
  'table :is(thead,tbody) tr': 'background:none',
  'table tbody tr:hover': 'background:#8881',
  ':is(th,td)': `padding:3px 12px;border:0;border-bottom:${RULE};text-align:left;vertical-align:top;white-space:pre;unicode-bidi:plaintext`,
  th: 'position:sticky;top:0;font-weight:600;background:var(--jp-layout-color0, Canvas)',
  '.ab-number': 'text-align:right',
  '.ab-long': 'width:max-content;max-width:34em;white-space:pre-wrap;overflow-wrap:anywhere',
  'td pre': 'white-space:pre',
  '.ab-missing': `color:${MUTED}`,
  'ul.ab-choices': 'padding-left:20px',
  'ol.ab-links': 'display:grid;gap:8px;padding-left:20px;list-style:decimal;overflow-wrap:anywhere',
  '.ab-links a': 'color:var(--jp-content-link-color, #3b7dd8);text-decoration:underline',
  summary: 'cursor:pointer;width:fit-content;overflow-wrap:anywhere',
  '.ab-sql pre':
    'margin-top:4px;padding:8px 12px;border-radius:4px;background:#8881;max-height:260px;overflow:auto',
  // Right-to-left text in one literal must not reorder the SQL around it.
  'code span': 'unicode-bidi:isolate',
  '.ab-sent pre': 'white-space:pre-wrap;overflow-wrap:anywhere;font-size:12px',
  '.ab-sql-keyword': 'color:var(--jp-mirror-editor-keyword-color, #2a8a3e);font-weight:600',
  '.ab-sql-function': 'color:var(--jp-mirror-editor-def-color, #3b7dd8)',
  '.ab-sql-string': 'color:var(--jp-mirror-editor-string-color, #c94444)',
  '.ab-sql-number': 'color:var(--jp-mirror-editor-number-color, #1f8f78)',
  '.ab-sql-comment': `color:${MUTED};font-style:italic`,
  '.ab-specialist': 'background:#8e6bd133',
  'ol.ab-plan':
    'display:grid;grid-template-columns:100%;gap:2px;padding-left:20px;list-style:decimal;font-size:13px',
  '.ab-plan>li>details>summary': 'color:inherit;font-size:13px',
  '.ab-plan summary .ab-note': 'margin-left:8px',
  '.ab-step': `display:grid;grid-template-columns:100%;gap:8px;margin:6px 0 10px 4px;padding-left:12px;border-left:${RULE}`,
  'ol.ab-steps': `padding-left:20px;list-style:"✓  ";font-size:13px;color:${MUTED}`,
  '.ab-steps li:last-child': 'list-style:"●  ";color:var(--jp-ui-font-color1, inherit)',
};

export function scopedStyle(rules: typeof RULES): string {
  return Object.entries(rules)
    .map(([selector, rule]) => `.ab-card.ab-card ${selector}{${rule}}`)
    .join('');
}

export const CARD_STYLE = scopedStyle(RULES);
