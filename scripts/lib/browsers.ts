// Finds the browsers that the tests drive, and installs those that can be.
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { announce, onPath, run } from './shell.ts';

const found = (variable: string, programs: string[], onMac: string) => () =>
  process.env[variable] ?? onPath(...programs) ?? [`/Applications/${onMac}`].find(existsSync);

const installedChromium = found(
  'CHROMIUM',
  // The shell has no windows to draw, so it leaves more of the processor to the tests.
  ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome'],
  'Google Chrome.app/Contents/MacOS/Google Chrome',
);
export const firefoxPath = found(
  'FIREFOX',
  ['firefox-esr', 'firefox'],
  'Firefox.app/Contents/MacOS/firefox',
);

/** Firefox and WebKit run no worklet without a sound device, which on Linux PulseAudio stands in for. */
const soundDevice = () => process.platform !== 'linux' || onPath('pulseaudio');

export const ENGINES = {
  Chromium: { present: installedChromium, debian: ['chromium-headless-shell'] },
  Firefox: {
    present: () => firefoxPath() && soundDevice(),
    debian: ['firefox-esr', 'pulseaudio'],
  },
  WebKit: {
    present: () => onPath('WebKitWebDriver') && onPath('Xvfb') && soundDevice(),
    debian: ['webkit2gtk-driver', 'xvfb', 'pulseaudio'],
  },
};
export type EngineName = keyof typeof ENGINES;

/** Why an engine's test cannot run here, if it cannot. */
export function whyMissing(name: Exclude<EngineName, 'Chromium'>): string | undefined {
  const { present, debian } = ENGINES[name];
  if (present()) return undefined;
  return `${name} is not tested on this machine. On Debian: apt-get install ${debian.join(' ')}`;
}

/** Playwright's own stands in for one that is not installed. */
export function chromiumPath(): string {
  const playwright = () =>
    createRequire(import.meta.url)('playwright-core') as typeof import('playwright-core');
  return installedChromium() ?? playwright().chromium.executablePath();
}

export function installBrowsers(): void {
  const wanted = Object.values(ENGINES).flatMap(({ present, debian }) => (present() ? [] : debian));
  if (wanted.length > 0 && process.getuid?.() === 0 && onPath('apt-get')) {
    announce('Installing browsers');
    run(['apt-get', 'update'], { quiet: true });
    // Each by itself, because a distribution may lack one.
    for (const name of new Set(wanted))
      run(['apt-get', 'install', '--yes', '--no-install-recommends', name], {
        quiet: true,
        mayFail: true,
      });
  }
  if (!existsSync(chromiumPath())) run(['npx', 'playwright-core', 'install', 'chromium']);
}
