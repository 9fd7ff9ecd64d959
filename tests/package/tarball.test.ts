// What `npm pack` makes of the present build, as a user gets it.
import assert from 'node:assert/strict';
import { cpSync, readFileSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { test } from 'node:test';
import { TSC } from '../../scripts/lib/toolchain.ts';
import { emptyFolder, install, run, testCommands } from './support.ts';
import { testInBrowser } from './web-audio.ts';

const folder = emptyFolder();
const packing = ['pack', '--ignore-scripts', '--json', '--pack-destination', folder];
const [packed] = JSON.parse(run('.', 'npm', ...packing)) as [
  { filename: string; size: number; files: { path: string }[] },
];
install(folder, `./${packed.filename}`);
for (const example of ['plain', 'bundler', 'jspsych', 'node'])
  cpSync(join('examples', example), join(folder, example), { recursive: true });
for (const name of ['jspsych', '@jspsych'])
  symlinkSync(resolve('node_modules', name), join(folder, 'node_modules', name));

test('the tarball has its licences, no source map, and no path of the machine that made it', () => {
  const paths = packed.files.map(({ path }) => path);
  const content = (path: string) => readFileSync(join(folder, 'node_modules/earshot', path));
  assert.ok(paths.includes('LICENSE'));
  for (const part of ['api', 'node', 'trial', 'web', 'web-audio'])
    assert.match(String(content(`dist/${part}/licences.txt`)), /Mark Borgerding/);
  const revealing = (path: string) =>
    path.endsWith('.map') || content(path).includes(`${resolve()}/`);
  assert.deepEqual(paths.filter(revealing), []);
});

testCommands(folder);

test('the declarations satisfy a strict TypeScript, and catch a mistake', () => {
  cpSync('tests/package/mistakes.ts', join(folder, 'mistakes.ts'));
  const strict = ['--strict', '--exactOptionalPropertyTypes', '--noUncheckedIndexedAccess'];
  const options = [...strict, '--noEmit', '--checkJs', '--module', 'nodenext'];
  const files = ['mistakes.ts', 'bundler/main.ts', 'node/score.js'];
  run(folder, resolve(TSC), ...options, '--skipDefaultLibCheck', ...files);
});

test('the Node example scores lower with noise, and with a loss', () => {
  const rows = run(folder, process.execPath, 'node/score.js').trim().split('\n');
  const scores = rows.map((row) => JSON.parse(row) as { haspi: number; stoi: number });
  const [clean, noisy, drowned, impaired] = scores.map(({ haspi, stoi }) => haspi + stoi);
  assert.ok(
    clean! > 1.98 && clean! > noisy! && noisy! > drowned! && clean! > impaired!,
    rows.join(),
  );
});

testInBrowser(folder);
