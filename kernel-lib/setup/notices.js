import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const PACKAGE_FOLDER = /^.*node_modules\/(@[^/]+\/)?[^/]+/;
const LEGAL_FILE = /^(licen[cs]e|copying|notice)\b(?!.*\.[cm]?js$)/i;
const README_SECTION = /^#+ *licen[cs]e\b.*\n([^]*Permission is hereby granted[^]*)/im;
const HEADING = `The files in this folder contain code of the packages below, under their licences.
The extension's are in labextension/dist/static/third-party-licenses.json.`;

/**
 * The licences of the packages from which a bundle took code.
 * @param {string} folder where the paths start
 * @param {string[]} inputs the bundled files, with forward slashes
 */
export function thirdPartyNotices(folder, inputs) {
  const packages = new Set(inputs.flatMap((input) => PACKAGE_FOLDER.exec(input)?.[0] ?? []));
  const notices = new Set([...packages].map((path) => noticeOf(join(folder, path))));
  return `${[HEADING, ...[...notices].sort()].join(`\n\n${'-'.repeat(80)}\n`)}\n`;
}

/** @param {string} folder */
function noticeOf(folder) {
  /** @param {string} name */
  const read = (name) => readFileSync(join(folder, name), 'utf8').trim();
  const { name, version, license, author } = JSON.parse(read('package.json'));
  const files = readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isFile());
  /** @param {RegExp} pattern */
  const textsOf = (pattern) =>
    files.filter((file) => pattern.test(file.name)).map((file) => read(file.name));
  const text =
    textsOf(LEGAL_FILE).join('\n\n') ||
    README_SECTION.exec(textsOf(/^readme\.md$/i).join())?.[1]?.trim() ||
    `Copyright ${author?.name ?? author ?? 'its authors'}. The package names its licence, and has no copy of it.`;
  return `${name} ${version}${license ? ` (${license})` : ''}\n\n${text}`;
}
