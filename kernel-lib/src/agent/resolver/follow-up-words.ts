const REMARK = String.raw`(?:(?:ok(?:ay)?|great|cool|nice|thanks|thank you|perfect|actually|hmm+|alright|so|please|(?:can|could|would) (?:you|we|i))\b\W*)*`;
const CARRIES_ON = 'and|but|now|also|only|just|same|instead|then|what about|how about|what of';
const THAT = '(?:that|it|this|those|them)';
const CUT = '(?:break|split|slice|cut)';

const CONTINUES = new RegExp(
  String.raw`^(?!.+ just (show|give|tell|get|list|pull) )${REMARK}(${CARRIES_ON})\b(?! (curious|wondering))(?! (what|how|which|who)\b.{25})`,
);
const POINTS_BACK = new RegExp(
  [
    String.raw`\b(of|among|for|from|are|were) (those|these|them)\b`,
    String.raw`\b(${CUT}|sort|filter|group|show|narrow|limit|restrict) ${THAT}\b(?! (year|quarter|month|week)\b)`,
    String.raw`^${REMARK}which (one|ones) (is|was|has|had|are|were)\b`,
    String.raw`\b(instead|the same (thing )?(for|by|but|in))\b`,
    String.raw`^${REMARK}(and |now )?((what|how much) (was|is)|how (does|did)|what (does|did)|do|make|put|see|get) (it|that)\b(?! (take|year|quarter|month|week)\b)`,
    String.raw`^${REMARK}(exclude|leave out|take out|filter (out|to|for|on)|(narrow|limit|restrict)( down)? to|drill (down|in)|(switch|change)( it| that)? to|add(?! up))\b(?!.*\b(what|which|how|show|list|give)\b)`,
  ].join('|'),
);
const FRAGMENT =
  /^(by|per|for|in|on|excluding|leaving out|without|since|top|bottom|(split|broken down|break down|grouped|group) by) (?!.*\b(what|which|how|who|show|list|find|give|return)\b)/;

const OPENING = new RegExp(
  String.raw`^\W*${REMARK}((ok(ay)?|and|but|now|then|just|what about|how about|what of|what if we|(do )?(the )?same( thing| question| again)?)\b\W*${REMARK})*`,
  'i',
);
const SPLITS = new RegExp(
  String.raw`\b(${CUT} ${THAT}( down| out| up)?|drill (down|in)|^add( in)?|as well$)\b`,
  'gi',
);
const POINTERS = new RegExp(
  String.raw`\b(of (those|these|them)|instead|(switch|change)( it| that)? to|(?<=which )one|(narrow|limit|restrict|filter)( ${THAT})?( down)? (to|for|on)|(what|how much) (was|is) (it|that)|(how|what) (does|did) (it|that)( look( like)?)?|put (that|it)|(?<=sort |show |filter |group |do |make |see |get )(that|it|them|those))\b`,
  'gi',
);

/** `said` is the question's words in lower case, with a space between each two. */
export function followsUp(said: string): boolean {
  return CONTINUES.test(said) || (POINTS_BACK.test(said) && said.split(' ').length <= 12);
}

/** "By region" and "for last year" follow up, unless they go on to name a figure. */
export const isFragment = (said: string) =>
  FRAGMENT.test(said) || /^(\S+ ){1,3}only( please)?$/.test(said);

/** The question without the words that make it a follow-up. */
export function withoutPointers(question: string): string {
  return question.replace(OPENING, '').replace(SPLITS, 'also').replace(POINTERS, '');
}
