import { domainToASCII } from 'node:url';
import { webAddress } from '../../protocol/index.js';

const LABELS = /^[a-z\d_-]+(?:\.[a-z\d_-]+)+$/;

/** A domain as a person lists it, in the ASCII form that parsed addresses have. */
export function domainName(listed: string): string | undefined {
  const bare = listed.trim().replace(/^(?:https?:\/\/)?(?:\*?\.)?|\.?\/?$/gi, '');
  // domainToASCII would drop a path, and so trust more than was listed.
  const name = /[/\\?#]/.test(bare) ? '' : domainToASCII(bare);
  return LABELS.test(name) ? name : undefined;
}

/** True for a web address on one of these domains, or on a subdomain of one. */
export function isTrusted(address: string, domains: readonly string[]): boolean {
  const host = webAddress(address)?.hostname.replace(/\.$/, '');
  return domains.some((domain) => host === domain || host?.endsWith(`.${domain}`));
}
