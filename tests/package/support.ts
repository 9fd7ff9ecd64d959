// A user's project, outside the checkout.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { readAudio, writeWav } from '../../web/node/audio/file.ts';
import { left, levelDb, speech } from '../web/support.ts';

/** Without what `npm test` has set, which would tie another npm to the checkout. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(npm_|INIT_CWD|NODE_TEST)/.test(name)),
);

/** Returns its standard output, and fails the test if it fails. */
export function run(cwd: string, program: string, ...args: string[]): string {
  const { status, error, stdout, stderr } = spawnSync(program, args, {
    cwd,
    env,
    encoding: 'utf8',
  });
  assert.equal(status, 0, `${program} ${args.join(' ')}: ${error?.message ?? stdout + stderr}`);
  return stdout;
}

export function emptyFolder(): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'earshot-user-')));
  after(() => rmSync(folder, { recursive: true }));
  return folder;
}

export function install(folder: string, source: string): void {
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
  run(folder, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', source);
}

/** Each command uses packages, or files of the package, that the others do not. */
export function testCommands(folder: string): void {
  const program = join(folder, 'node_modules/.bin/earshot');
  const earshot = (...args: string[]) => run(folder, program, ...args);

  test('the installed `process` and `score` work, with a network too', async () => {
    const talk = await speech(16000, 2);
    await writeWav(join(folder, 'talk.wav'), talk);
    earshot('process', 'talk.wav', 'out.wav', '--listener', 'N3', '--denoiser', 'neural');
    const heard = left(await readAudio(join(folder, 'out.wav')));
    assert.equal(heard.length, left(talk).length);
    const lossDb = levelDb(left(talk)) - levelDb(heard);
    assert.ok(lossDb > 10 && lossDb < 40, `${lossDb} dB`);
    const scores = earshot('score', 'talk.wav', '--reference', 'talk.wav', '--json');
    assert.ok((JSON.parse(scores) as { haspi: number }).haspi > 0.99);
  });

  test('the installed decoders work', async () => {
    for (const name of ['s16.flac', 'mpeg2.mp3', 'vorbis.ogg']) {
      const path = realpathSync(`tests/fixtures/audio/${name}`);
      earshot('process', path, 'out.wav');
      const [found, expected] = [await readAudio(join(folder, 'out.wav')), await readAudio(path)];
      assert.ok(Math.abs(levelDb(left(found)) - levelDb(left(expected))) < 0.1, name);
    }
  });

  test('the installed `serve` serves the page, and a study from `trial new`', async (t) => {
    const served = async (...args: string[]) => {
      const server = spawn(program, ['serve', '--port', '0', ...args], { cwd: folder, env });
      t.after(() => server.kill());
      const line = String(await Promise.race([once(server.stdout, 'data'), once(server, 'exit')]));
      const url = /http:\/\/127\.0\.0\.1:\d+\//.exec(line)?.[0];
      assert.ok(url, `It said ${line}`);
      assert.equal((await fetch(`${url}core.wasm`)).status, 200);
      return (await fetch(url)).text();
    };
    assert.match(await served(), /<title>Earshot/);
    earshot('trial', 'new', 'study.json');
    assert.match(await served('--study', 'study.json', '--data', 'data'), /participant\.js/);
  });
}
