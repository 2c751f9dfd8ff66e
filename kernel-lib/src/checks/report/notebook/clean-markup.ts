import sanitize from 'sanitize-html';
import { webAddress } from '../../../protocol/index.js';
import { CleanMarkup } from '../templates.js';

// A browser runs no script in an SVG that is shown as an image, and lets it fetch nothing.
const EMBEDDED_IMAGE = /^data:image\/(png|jpeg|gif|webp|svg\+xml);base64,[A-Za-z\d+/=\s]*$/;
const SVG = 'data:image/svg+xml;base64,';

interface Cleaning {
  /** Takes secrets out of a text. */
  readonly redact: (text: string) => string;
  /** Told of each image that the notebook only links to. */
  readonly onLostImage: () => void;
}

/** Keeps text, tables, links and embedded images. Nothing that runs, styles or fetches is left. */
export function cleanMarkup(markup: string, { redact, onLostImage }: Cleaning): CleanMarkup {
  const image: sanitize.Transformer = (
    tagName,
    { src = '', alt = '', ...attribs },
  ): sanitize.Tag => {
    if (EMBEDDED_IMAGE.test(src))
      return { tagName, attribs: { ...attribs, src: redactSvg(src, redact), alt: redact(alt) } };
    onLostImage();
    return {
      tagName: 'em',
      attribs: {},
      text: `[Image${alt && `: ${alt}`}]`,
    };
  };
  const link: sanitize.Transformer = (tagName, { href = '' }) => {
    const isSafe = webAddress(href) !== undefined && redact(href) === href;
    const attribs: sanitize.Attributes = isSafe ? { href, rel: 'noopener noreferrer' } : {};
    return { tagName: isSafe ? tagName : 'span', attribs };
  };
  const clean = sanitize(markup, {
    allowedTags: [...sanitize.defaults.allowedTags, 'img', 'details', 'summary', 'del', 'ins'],
    allowedAttributes: {
      '*': ['class', 'dir', 'data-part', 'colspan', 'rowspan', 'align'],
      a: ['href', 'rel'],
      img: ['src', 'alt', 'width', 'height'],
      ol: ['start'],
    },
    allowedClasses: { '*': ['ab-*'] },
    allowedSchemesByTag: { img: ['data'] },
    nonTextTags: ['script', 'style', 'textarea', 'option', 'noscript', 'template', 'title', 'svg'],
    transformTags: { img: image, a: link },
  });
  // Whole runs of text: the parser hands them over in pieces, split at each entity.
  return new CleanMarkup(clean.replace(/(?<=^|>)[^<]+/g, (text) => redact(text)));
}

function redactSvg(source: string, redact: Cleaning['redact']): string {
  if (!source.startsWith(SVG)) return source;
  const picture = Buffer.from(source.slice(SVG.length), 'base64').toString();
  return SVG + Buffer.from(redact(picture)).toString('base64');
}
