/** A search result. All of it was written by strangers. */
export interface WebLink {
  readonly title: string;
  readonly url: string;
  readonly snippet: string;
}

/** The address, if it is safe to link to: http or https, with no user name to disguise its host. */
export function webAddress(text: string): URL | undefined {
  try {
    const url = new URL(text);
    return /^https?:$/.test(url.protocol) && !url.username && !url.password ? url : undefined;
  } catch {
    return undefined;
  }
}
