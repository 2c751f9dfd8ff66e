import { redactSecrets } from '../../protocol/index.js';

/** For what a cell prints. The wider rules for errors would also mask data, such as `to:ada@x.org`. */
export function redactUrls(text: string): string {
  return text.replace(/\b(?:postgres(?:ql)?|trino):\/\/\S+/gi, (url) => redactSecrets(url));
}
