import { fitLabel } from '../protocol.js';

/**
 * Plotly reads tags such as `<a href>` in every text, and `%{…}` in some. It decodes entities after
 * both, so this shows the text as it is.
 */
export function plotlyText(text: string, length = 200): string {
  return fitLabel(text, length).replace(
    /[&<>]|%(?=\{)/g,
    (character) => `&#${character.charCodeAt(0)};`,
  );
}
