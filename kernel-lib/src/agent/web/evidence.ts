import {
  mentionsOf,
  nameWords,
  typedText,
  type Grounding,
  type Span,
} from '../../grounding/index.js';
import type { Frame } from './frames.js';
import { storedValues } from './stored-values.js';

export type Evidence = ReturnType<typeof evidenceOf>;

const FAULT_CODE =
  /\b(?:error|errno|code|status|http|exception|fault)\W{0,3}[a-z]{0,4}-?\d|\b0x[\da-f]+\b|\b\d{3,} (?:error|status)\b/i;
const SYMBOL = /\b[A-Z]{2,}(?:[-_][A-Z\d]+)+\b|\bE[A-Z]{5,}\b/;
/** An acronym, or a name such as WireGuard or IKEv2. */
const TECHNICAL_NAME = /^\p{L}+\p{Lu}/u;
const TECHNICAL_WORD =
  /^(vpn|dns|tls|ssl|tcp|udp|https?|ipv[46]|ipsec|nat|mtu|ssh|sql|api|firewall|proxy|router|certificate|handshake|encryption|tunnel\w*|deadlock|exception)$/;
const PORT = /\bports? \d{2,5}\b/i;
const TROUBLE = /^(error|failure|fail|fault|timeout|crash|drop|loss|leak|bug|issue|problem)$/;
const FIGURE =
  /^(rate|ratio|share|percent(age)?|count|total|volume|score|figure|value|trend|growth|spike|dip|rise|decline|increase|decrease|churn|retention|adoption|usage|kpi|[am]rr|arpp?u|[cd]?ltv|clv|cac|nps|csat|[dwm]au|gmv|aov|ro[ia]s?|ctr|cvr|cp[acm]|ebit(da)?|cogs)$/;
const OURS =
  /\b(our|ours|we(?! (mean|define|calculate|compute|measure))|my (data|company|team|business|customers|sales))\b|\b(the|this|that|my) (data(set|base)?|table|column|chart|result|report|number|figure)s?\b(?! \w)/i;
const IN_THE_DATA =
  /\b(in|from|according to) (the|this|our|my) (data(set|base)?|logs|telemetry|table)\b|\b(so many|so much|more|fewer)\b/i;
const NO_PART_OF_A_NAME =
  /^(of|for|like|with|to|on|at|normal|typical|usual|good|bad|best\w*|worst|top|popular|common|big|small|recent|new)$/;
const KIND_OF_THING = /^(error|code|status|protocol|format|standard|on|a)$/;
const POINTER = /^(this|that|these|those|it|they|them)$/;
const AROUND_A_TERM =
  /^(the|an?|our|term|metric|measure|column|field|table|value|segment|in|this|data|dataset|project|here|exactly)$/;

/** What the subject of a question shows of being about the data, or about the world. */
export function evidenceOf(frame: Frame, grounding: Grounding) {
  const { question, words } = grounding;
  // The frame's own words are no evidence: "mean" is no average there, and "install" no metric.
  const isSubject = (at: number) =>
    (words[at]?.start ?? 0) >= frame.start &&
    ((words[at]?.end ?? 0) <= frame.end ||
      !/^(mean|means|work|fix|it)$/.test(words[at]?.folded ?? ''));
  const said = words.filter((_, at) => isSubject(at));
  const subject = question.slice(frame.start, frame.end);
  const within = {
    mentions: grounding.mentions.filter(({ from, to }) => isSubject(from) && isSubject(to - 1)),
  };
  const isTrouble = (span: Span) =>
    TROUBLE.test(nameWords(typedText(grounding, span)).at(-1) ?? '');
  const has = (pattern: RegExp) =>
    said.some(({ folded }) => pattern.test(nameWords(folded).join()));

  const links = mentionsOf(within, 'member', 'value', 'unavailable');
  const measures = links.filter(
    (link) =>
      link.kind === 'unavailable' || (link.kind === 'member' && link.target.kind === 'measure'),
  );
  const shouting = question === question.toUpperCase();
  const isName = (at: number) =>
    !shouting &&
    TECHNICAL_NAME.test(words[at]?.text ?? '') &&
    !FIGURE.test(words[at]?.folded ?? '') &&
    // "NYC" in a table of stores is a name of the data's, not of a technology.
    links
      .filter(({ from, to }) => from <= at && at < to)
      .every(
        ({ kind }) => kind === 'value' && (has(TROUBLE) || /\p{Ll}/u.test(words[at]?.text ?? '')),
      );
  const isTechnical = (at: number) => isName(at) || TECHNICAL_WORD.test(words[at]?.folded ?? '');
  const hasCode =
    FAULT_CODE.test(subject) || (!shouting && SYMBOL.test(subject) && links.length === 0);
  const core = [...words.keys()].filter(
    (at) =>
      isSubject(at) &&
      (words[at]?.end ?? 0) <= frame.end &&
      !AROUND_A_TERM.test(words[at]?.folded ?? ''),
  );
  const covers = ({ from, to }: Span) => core.every((at) => from <= at && at < to);
  const isOurs = OURS.test(question.slice(frame.start));
  // 2013 in "error 2013" and "Outlook 2019" is no year.
  const hasPeriod = mentionsOf(within, 'period').some(
    (span) =>
      !/^\d+$/.test(typedText(grounding, span)) ||
      /^(in|of|for|during|since)$/.test(words[span.from - 1]?.folded ?? ''),
  );
  return {
    hasCode,
    hasPeriod,
    isOurs,
    isTechnical:
      hasCode ||
      PORT.test(subject) ||
      [...words.keys()].some((at) => isSubject(at) && isTechnical(at)),
    /** As "MTU" and "VPN error 809" are, and "VPN usage" is not. */
    isTechnicalTerm: core.every((at) => {
      const { folded = '' } = words[at] ?? {};
      return (
        isTechnical(at) ||
        KIND_OF_THING.test(folded) ||
        (hasCode && (/\d/.test(folded) || /^(on|a)$/.test(words[at - 1]?.folded ?? '')))
      );
    }),
    isNoun: core.length <= 3 && !has(NO_PART_OF_A_NAME),
    hasTrouble: has(TROUBLE) || links.some((link) => SYMBOL.test(typedText(grounding, link))),
    looksAtData: IN_THE_DATA.test(question),
    namesMember: links.some(({ kind }) => kind !== 'value'),
    pointsBack: POINTER.test(said[0]?.folded ?? '') && !hasCode,
    hasFigureWord: has(FIGURE),
    calculates:
      mentionsOf(
        within,
        'aggregate',
        'count',
        'rank',
        'each',
        'by',
        'share',
        'compare',
        'every',
        'commonest',
      ).length > 0,
    namesData: links.length > 0,
    namesMeasure: measures.length > 0,
    namesRate: measures.length > 0 && has(FIGURE),
    namesOwnValue: storedValues(grounding).some(({ start }) => start >= frame.start),
    asksOwnFigure:
      isOurs && (has(FIGURE) || hasPeriod || measures.some((span) => !isTrouble(span))),
    terms:
      core.length === 0 ||
      links.some(
        ({ from }) =>
          (words[from]?.start ?? 0) > frame.end && /^ mean/.test(question.slice(frame.end)),
      )
        ? []
        : mentionsOf(within, 'member', 'value').filter(
            (link) => covers(link) && (link.kind === 'member' || link.stored.length > 0),
          ),
  };
}
