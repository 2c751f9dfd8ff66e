import { foldedWords } from '../grounding/index.js';

const REPLIES: readonly (readonly [RegExp, string])[] = [
  [
    /^(hi|hello|hey|hiya|hola|hallo|bonjour|ciao|good (morning|afternoon|evening))( there| askbook)?( how (are you|are things|is it going)( today| doing)?)?$|^how are you( today| doing)?$/,
    'Hello! Ask me about your data, or ask "what can I ask?" for ideas.',
  ],
  [
    /^((ok|okay|great|nice|cool|perfect|awesome) ?)*((many )?thanks?( you)?( a lot| very much| so much)?|cheers)?( that helps| that is all)?$/,
    'You are welcome.',
  ],
  [/^(bye|goodbye|see you( later)?)$/, 'Goodbye!'],
  [
    /^(who|what) are you$/,
    'I am Askbook. I answer questions about your data with read-only SQL, and show the SQL.',
  ],
];

const ORIENTATION =
  /^((hi|hello|hey) )?(help( me)?|what (else |(kinds?|sorts?|types?) of (questions|things) |questions )?(can|could|should) (i|you) (ask|do|answer|tell me|help( me)? with)( you)?( about)?( here| (this|the|my) (data|database))?|what( is)? in (here|(this|the|my) (data|dataset|database))|what (data|tables|metrics) (is|are|do) (there|available|(i|we|you) have))$/;

const plainly = (question: string) =>
  foldedWords(question)
    .filter((word) => word !== ',')
    .join(' ');

export function smallTalk(question: string): string | undefined {
  const said = plainly(question);
  return said === '' ? undefined : REPLIES.find(([pattern]) => pattern.test(said))?.[1];
}

export function asksWhatToAsk(question: string): boolean {
  const said = plainly(question);
  return said === '' || ORIENTATION.test(said);
}
