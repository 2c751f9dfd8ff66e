import { Template } from '@huggingface/jinja';
import type { ReleasedMessage } from '../../egress/index.js';

/** A stretch of a prompt. Only the template's own text may hold control tokens. */
interface Stretch {
  readonly from: 'template' | 'message';
  readonly text: string;
}

const SLOT = /\uE000(\d+)\uE001/;

/** For templates that know no system role. */
function systemAsUser([first, second, ...rest]: readonly ReleasedMessage[]): ReleasedMessage[] {
  const content = [first?.content, second?.content].filter(Boolean).join('\n\n');
  return [{ role: 'user', content }, ...rest];
}

/** Lays messages out by the model's own template, up to where its reply begins, thinking off. */
export function chatLayout(source: string, tokens: { bos_token: string; eos_token: string }) {
  const template = new Template(source);
  const render = (messages: readonly ReleasedMessage[]): string =>
    template.render({ ...tokens, messages, add_generation_prompt: true, enable_thinking: false });

  return (messages: readonly ReleasedMessage[]): Stretch[] => {
    // The template sees numbered slots, so that its text stays apart from the messages' text.
    const slots = messages.map(({ role }, index) => ({ role, content: `\uE000${index}\uE001` }));
    let layout: string;
    try {
      layout = render(slots);
    } catch (error) {
      if (slots[0]?.role !== 'system') throw error;
      layout = render(systemAsUser(slots));
    }
    return layout
      .replace(/<think>\s*$/, '<think>\n\n</think>\n\n')
      .split(SLOT)
      .map((text, index) =>
        index % 2
          ? { from: 'message', text: messages[Number(text)]?.content ?? '' }
          : { from: 'template', text },
      );
  };
}
