/** Markup that is already safe. Only the `html` tag makes it. */
class Html {
  constructor(readonly markup: string) {}
}
export type { Html };

type Content = Html | string | number | false | null | undefined | readonly Content[];

const ENTITIES: Readonly<Record<string, string>> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
  "'": '&#39;',
};

/** Escapes every value put into it, and drops the line breaks and indentation of the template. */
export function html(template: TemplateStringsArray, ...values: readonly Content[]): Html {
  const parts = template.map((part, at) => compact(part) + write(values[at]));
  return new Html(parts.join(''));
}

function compact(part: string): string {
  if (!part.includes('\n')) return part;
  return part.replace(/\n\s*(?=[\w-]+=")/g, ' ').replace(/\n\s*/g, '');
}

function write(content: Content): string {
  if (content === false || content === null || content === undefined) return '';
  if (content instanceof Html) return content.markup;
  if (typeof content === 'object') return content.map(write).join('');
  return String(content).replace(/[&<>"']/g, (character) => ENTITIES[character] ?? '');
}
