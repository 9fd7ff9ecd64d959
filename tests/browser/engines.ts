// Chromium, Firefox and WebKit behind the little that one test of the main path needs.
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TestContext } from 'node:test';
import puppeteer, { type LaunchOptions } from 'puppeteer-core';
import { chromiumPath, type EngineName, firefoxPath } from '../../scripts/lib/browsers.ts';
import { eventually, QUIET, type Scriptable, until } from './support.ts';

export interface Tab extends Scriptable {
  goto(url: string): Promise<unknown>;
  /** With the pointer, so that it counts as a gesture. */
  click(selector: string): Promise<unknown>;
  screenshot(): Promise<Uint8Array>;
}

const SIZE = { width: 1280, height: 900 };
/** Puppeteer's own preferences turn off updates and safe browsing. These are the rest. */
const QUIET_FIREFOX = {
  'toolkit.telemetry.enabled': false,
  'telemetry.fog.test.localhost_port': -1,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'network.dns.disabled': true,
  'network.trr.mode': 5,
  'browser.region.network.url': '',
  'dom.push.connection.enabled': false,
  'extensions.systemAddon.update.enabled': false,
};

/** What a browser needs, undone in the opposite order when the test ends. */
class Surroundings {
  readonly folder = mkdtempSync(join(tmpdir(), 'earshot-'));
  readonly env: NodeJS.ProcessEnv = {
    ...process.env,
    HOME: this.folder,
    XDG_RUNTIME_DIR: this.folder,
  };
  readonly undo: (() => unknown)[] = [
    () => rmSync(this.folder, { recursive: true, maxRetries: 5 }),
  ];

  constructor(t: TestContext) {
    t.after(async () => {
      for (const step of this.undo.toReversed()) await step();
    });
  }

  start(program: string, ...args: string[]): ChildProcess {
    const child = spawn(program, args, { env: this.env, stdio: ['ignore', 'pipe', 'ignore'] });
    const ended = once(child, 'exit');
    this.undo.push(() => (child.kill(), ended));
    return child;
  }

  /** A sound server of its own, whose only device discards the sound. */
  async addSoundDevice(): Promise<void> {
    if (process.platform !== 'linux') return;
    const socket = join(this.folder, 'sound');
    this.start(
      'pulseaudio',
      '-n',
      '--exit-idle-time=-1',
      // Otherwise the first sound waits for the two seconds that an idle sink renders ahead.
      '--load=module-null-sink rate=48000 norewinds=1',
      `--load=module-native-protocol-unix auth-anonymous=1 socket=${socket}`,
    );
    await eventually('PulseAudio', () => existsSync(socket));
    this.env.PULSE_SERVER = `unix:${socket}`;
  }

  async addScreen(): Promise<void> {
    const screen = `${SIZE.width}x${SIZE.height}x24`;
    const { stdout } = this.start(
      'Xvfb',
      '-displayfd',
      '1',
      '-nolisten',
      'tcp',
      '-screen',
      '0',
      screen,
    );
    if (stdout) this.env.DISPLAY = `:${String(await once(stdout, 'data')).trim()}`;
  }
}

async function throughPuppeteer(around: Surroundings, options: LaunchOptions): Promise<Tab> {
  const browser = await puppeteer.launch({ ...options, defaultViewport: SIZE, timeout: 120_000 });
  around.undo.push(() => browser.close());
  return browser.newPage();
}

export const CHROMIUM = {
  executablePath: chromiumPath(),
  // Chromium will not start as root with its sandbox.
  args: [...QUIET, '--disable-gpu', ...(process.getuid?.() === 0 ? ['--no-sandbox'] : [])],
};

async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** Through W3C WebDriver, the only protocol that Debian's WebKit speaks. */
async function webKit(around: Surroundings): Promise<Tab> {
  await Promise.all([around.addSoundDevice(), around.addScreen()]);
  // Drawing through software OpenGL would take most of a core.
  around.env.WEBKIT_DISABLE_COMPOSITING_MODE = '1';
  const port = await freePort();
  around.start('WebKitWebDriver', `--port=${port}`);
  let base = `http://127.0.0.1:${port}`;
  async function call<Value>(method: string, path: string, body?: object): Promise<Value> {
    const response = await fetch(base + path, { method, body: JSON.stringify(body) });
    const { value } = (await response.json()) as { value: Value };
    if (!response.ok) throw new Error(`WebKit, ${path}: ${JSON.stringify(value)}`);
    return value;
  }
  await eventually('WebKitWebDriver', () => call('GET', '/status').catch(() => false));
  const { sessionId } = await call<{ sessionId: string }>('POST', '/session', { capabilities: {} });
  base += `/session/${sessionId}`;
  around.undo.push(() => call('DELETE', ''));
  const evaluate = (script: string) =>
    call('POST', '/execute/sync', { script: `return ${script}`, args: [] });
  await call('POST', '/window/rect', SIZE);
  await until({ evaluate }, `innerWidth === ${SIZE.width}`);
  return {
    goto: (url) => call('POST', '/url', { url }),
    evaluate,
    async click(value) {
      const element = await call<object>('POST', '/element', { using: 'css selector', value });
      const steps = [
        { type: 'pointerMove', origin: element, x: 0, y: 0 },
        { type: 'pointerDown', button: 0 },
        { type: 'pointerUp', button: 0 },
      ];
      await call('POST', '/actions', {
        actions: [{ type: 'pointer', id: 'mouse', actions: steps }],
      });
    },
    screenshot: async () => Buffer.from(await call<string>('GET', '/screenshot'), 'base64'),
  };
}

const OPENERS: Record<EngineName, (around: Surroundings) => Promise<Tab>> = {
  Chromium: (around) => throughPuppeteer(around, CHROMIUM),
  async Firefox(around) {
    await around.addSoundDevice();
    return throughPuppeteer(around, {
      browser: 'firefox',
      executablePath: firefoxPath(),
      env: around.env,
      extraPrefsFirefox: QUIET_FIREFOX,
    });
  },
  WebKit: webKit,
};

export const openTab = (name: EngineName, t: TestContext) => OPENERS[name](new Surroundings(t));
