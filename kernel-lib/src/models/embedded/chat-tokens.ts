import { LlamaText, SpecialTokensText, type LlamaModel, type Token } from 'node-llama-cpp';
import type { ReleasedMessage } from '../../egress/index.js';
import { chatLayout } from './chat-template.js';

export type ChatTokenizer = (messages: readonly ReleasedMessage[], opening?: string) => Token[];

export function chatTokenizer(model: LlamaModel): ChatTokenizer {
  const { bos, bosString, eosString, shouldPrependBosToken } = model.tokens;
  const layOut = chatLayout(model.fileInfo.metadata.tokenizer.chat_template ?? '', {
    bos_token: bosString ?? '',
    eos_token: eosString ?? '',
  });
  return (messages, opening = '') => {
    const stretches = layOut(messages).map(({ from, text }) =>
      from === 'template' ? new SpecialTokensText(text) : text,
    );
    const tokens = LlamaText(stretches, opening).tokenize(model.tokenizer);
    return shouldPrependBosToken && bos !== null && tokens[0] !== bos ? [bos, ...tokens] : tokens;
  };
}
