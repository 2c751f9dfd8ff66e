/**
 * How a question that is not about the data's figures is worded. `subject` is what it asks about.
 * - `order`: the user asks for a search.
 * - `lookup`: the same, where "online" or "on the web" could be a sales channel.
 * - `meaning`: what a term means. The project's definition comes first.
 * - `term`: the same, in words that a question about the data may have too.
 * - `repair`: how to mend or set up something.
 * - `advice`: how to make something better.
 * - `noun`: "what is a X".
 * - `cause`, `topic`: why and how things happen, which the data tells unless they are technical.
 * - `bare`: "what is X", which most often asks for a figure.
 */
type FrameKind =
  | 'order'
  | 'lookup'
  | 'meaning'
  | 'term'
  | 'repair'
  | 'advice'
  | 'noun'
  | 'cause'
  | 'topic'
  | 'bare';

export interface Frame {
  readonly kind: FrameKind;
  /** Where the subject lies in the question, in characters. */
  readonly start: number;
  readonly end: number;
}

const OPENING =
  /^\W*(?:(?:ok|okay|and|so|but|hi|hey|please|(?:can|could|would) you|(?:do|does) (?:you|anyone) know|any idea|tell me|(?:explain|look up)(?= how| what| why)|i (?:want|need|would like) to (?:know|understand))\W+)*/i;
const WEB = '(?:the )?(?:web|internet|net|online)';
const WHAT_IS = "what(?: is| are|['’]?s| exactly is)";
const HOW_TO =
  `(?:how (?:(?:do|can|could|should|would|does) (?:i|we|you|one)|to|best to)|` +
  `${WHAT_IS} the (?:best|right|recommended|easiest) way to|steps to)`;
const MEND =
  '(?:fix|resolve|solve|repair|troubleshoot|debug|diagnose|work around|get rid of|get past|deal with|handle|recover from|' +
  'configure|set ?up|(?:re|un)?install|enable|disable|turn (?:on|off)|upgrade|reset|restart|renew|prevent|avoid|stop)';
const QUERY =
  '(?:see|view|get|find|show|list|count|sum|plot|chart|query|ask|compare|filter|sort|group|rank|break|split|' +
  'know|tell|check|look|calculate|compute|display|export|save|pull|use|do|rate|stand|perform|fare|measure)';
const REMEDY =
  '(?:fix(?:es)?|workarounds?|solutions?|remed(?:y|ies)|troubleshooting(?: steps| guide)?)';
const LITERATURE =
  '(?:documentation|docs|release notes|security advisor(?:y|ies)|known (?:issues?|bugs?|problems?))';
const X = '(?<subject>.+?)';

const WORDINGS: readonly (readonly [FrameKind, string])[] = [
  ['order', `(?:search|look|check|browse|ask) (?:on )?${WEB}(?: for| about| on| to see|:|,) ${X}`],
  ['order', `(?:(?:do|run) an? )?(?:web|internet|online) search(?: for| about| on|:) ${X}`],
  [
    'order',
    `(?:search|ask) (?:the (?:web|internet)|online|google) (?=how|what|why|if|whether)${X}`,
  ],
  ['order', `(?:search )?google(?: for|:| (?=how |what |why )) ?${X}`],
  ['order', `(?:look up|find out) (?:online|on ${WEB}):? (?=how|what|why|if|whether)${X}`],
  ['order', `what does the (?:web|internet) say about ${X}`],
  [
    'order',
    `find (?:articles|guides|docs|information) (?:online|on the (?:web|internet)) (?:about|on) ${X}`,
  ],
  ['order', `(?:${WHAT_IS} )?(?:the )?(?=best practices? (?:for|in|on) )${X}`],
  ['lookup', `(?:look up|search(?: for)?|research) ${X} (?:online|on the (?:web|internet))`],
  ['meaning', `what(?: exactly)? (?:does|do) ${X} (?:mean|stand for|indicate|signify|refer to)`],
  ['meaning', `what ${X} (?:means|stands for)`],
  ['meaning', `(?!what|which|how|who|show|list)${X} meaning`],
  ['meaning', `(?:${WHAT_IS} )?(?:the |our )?(?:meaning|definition) of ${X}`],
  ['meaning', `(?:${WHAT_IS} meant by|what do (?:you|we) mean by|define|what counts as) ${X}`],
  ['topic', `${X}\\W+what does (?:it|that|this) mean`],
  [
    'term',
    `how(?: is| are|['’]s|(?= .* (?:is|are) )) ${X}(?: is| are)? (?:calculated|computed|defined|measured|worked out|counted)`,
  ],
  ['term', `how (?:do (?:you|we|i)|to) (?:calculate|compute|define|measure) ${X}`],
  ['term', `does ${X} (?:include|exclude) .+`],
  ['term', `what does ${X} (?:measure|count|include|represent)`],
  ['repair', `${HOW_TO} ${MEND} ${X}`],
  ['topic', `${X}\\W+(?:${HOW_TO} ${MEND}(?: it| that| this)?|any ${REMEDY})`],
  ['repair', `how (?:is|are|can) ${X} (?:be )?(?:fixed|resolved|solved|configured)`],
  ['repair', `what (?:should|can|do) (?:i|we) (?:do|try|check) (?:about|when|if|for) ${X}`],
  ['repair', `what to do (?:about|when|if) ${X}`],
  [
    'repair',
    `(?:(?:is|are) there|${WHAT_IS}|any) (?:an? |any |the )?(?:known |usual |recommended )?(?:${REMEDY}|${LITERATURE}) (?:for|to|with|on|in) ${X}`,
  ],
  ['repair', `(?:troubleshoot(?:ing)?|${REMEDY} for) ${X}`],
  ['advice', `(?!how \\w+ we )${HOW_TO} (?:reduce|improve|increase|boost|lower|speed up) ${X}`],
  ['topic', `(?!how \\w+ we )${HOW_TO} (?!${QUERY}\\b)${X}`],
  ['topic', `where (?:can i find|is|are) (?=.*${LITERATURE})${X}`],
  ['noun', `${WHAT_IS} an? ${X}`],
  ['cause', `what (?:can |could |usually |typically )?(?:causes?|triggers?|leads? to) ${X}`],
  [
    'cause',
    `(?:${WHAT_IS} )?(?:the )?(?:common|usual|possible|likely) (?:causes?|reasons?) (?:of|for) ${X}`,
  ],
  [
    'cause',
    `why (?:(?:do|would|might) i (?:keep )?(?:get|see)(?:ting|ing)?|am i (?:getting|seeing)) ${X}`,
  ],
  ['cause', `why (?:does|do) ${X} (?:happen|occur|appear)`],
  [
    'cause',
    `why (?:does|is) (?=.* (?:say|show|report|return|give|throw)(?:ing)? (?:error \\d|\\w+_\\w|["“]))${X}`,
  ],
  ['topic', `${WHAT_IS} the (?:recommended|default) ${X}`],
  ['topic', `how (?:does|do) ${X} work`],
  ['topic', `${WHAT_IS} the differences? between ${X}`],
  ['topic', `(?:what|which) (?:\\w+ )?ports? (?:does|do) ${X} (?:use|need|listen on)`],
  [
    'bare',
    `(?:what(?: is|['’]?s| exactly is)|explain(?: what)?) (?!(?:the|all) |.{50})${X}(?: is)?`,
  ],
];

/** A setting, as in "what does error 809 mean on Windows?", may follow a frame's last word. */
const SETTING = '(?:(?<=mean|work|happen|occur|indicate),? (?:in|on|for|with|when|and) .*?)?';

const PATTERNS = WORDINGS.map(
  ([kind, wording]) =>
    [kind, new RegExp(`^${wording}${SETTING}(?: exactly| here)?$`, 'di')] as const,
);

/** The first frame that fits. Most questions have none, and go to the data without a second look. */
export function frameOf(question: string): Frame | undefined {
  // Runs of white space become one space. `starts` leads back to the question as it was typed.
  const kept = [...question.matchAll(/\S|\s+/g)];
  const starts = [...kept.map(({ index }) => index), question.length];
  const spaced = kept.map(([piece]) => piece.trim() || ' ').join('');
  const from = OPENING.exec(spaced)?.[0].length ?? 0;
  const said = spaced.slice(from).replace(/(?<![ ?!.])[ ?!.]+$/, '');
  for (const [kind, pattern] of PATTERNS) {
    const span = pattern.exec(said)?.indices?.groups?.subject;
    if (span) return { kind, start: starts[from + span[0]] ?? 0, end: starts[from + span[1]] ?? 0 };
  }
  return undefined;
}
