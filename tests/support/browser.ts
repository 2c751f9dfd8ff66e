import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

const { ASKBOOK_CHROMIUM, PATH = '', PROGRAMFILES = '' } = process.env;
const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'microsoft-edge'];
const usualPlaces = [
  ...PATH.split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name))),
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  join(PROGRAMFILES, 'Google/Chrome/Application/chrome.exe'),
  join(process.env['PROGRAMFILES(X86)'] ?? '', 'Microsoft/Edge/Application/msedge.exe'),
  chromium.executablePath(),
];
const executablePath = (ASKBOOK_CHROMIUM ? [ASKBOOK_CHROMIUM] : usualPlaces).find(existsSync);

export const hasBrowser = executablePath !== undefined;

const UNWANTED_FEATURES = [
  // Chromium draws its own toolbar as web pages, even with no window: a second for each page opened.
  'InitialWebUI,WebUIReloadButton,PreloadTopChromeWebUI,SpareRendererForSitePerProcess',
  'WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup',
  // This list takes the place of Playwright's, so it has those that keep pages steady and offline.
  'AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,PaintHolding,HttpsUpgrades',
  'HttpsFirstBalancedModeAutoEnable,ThirdPartyStoragePartitioning,AvoidCorsURLLoaderRestartOnRedirect',
  'AimEnabled,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PreconnectToSearch',
];
// A test's page is closed before optimised code has paid for itself. A benchmark gets the usual.
const BRIEF_PAGES = process.env.VITEST ? ['--js-flags=--no-opt --no-maglev'] : [];

/** Headless Chromium, which can resolve no name but this machine's: a page must work offline. */
export function launchBrowser() {
  return chromium.launch({
    executablePath,
    args: [
      '--disable-gpu',
      '--disable-quic',
      `--disable-features=${UNWANTED_FEATURES.join()}`,
      ...BRIEF_PAGES,
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1',
    ],
  });
}
