/** What a piece of a prompt holds, which decides where it may be sent. */
export type PartKind =
  | 'instruction'
  | 'schema'
  | 'definition'
  | 'question'
  | 'sql'
  | 'error-kind'
  | 'error-text'
  | 'values'
  | 'rows'
  | 'web';

export interface PromptPart {
  readonly kind: PartKind;
  readonly text: string;
}

/** A message's text is its parts, joined by line breaks. */
export interface PromptMessage {
  readonly role: 'system' | 'user' | 'assistant';
  readonly parts: readonly PromptPart[];
}
