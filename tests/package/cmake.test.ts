// It needs the native build that `npm test` makes.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { emptyFolder, run } from './support.ts';

const cache = readFileSync('build/native/CMakeCache.txt', 'utf8');
const cached = (name: string) => new RegExp(`^${name}:\\w+=(.*)$`, 'm').exec(cache)?.[1] ?? '';

test('a program builds against the installed core, and gets none of its warning flags', () => {
  const folder = emptyFolder();
  const [prefix, build] = [join(folder, 'prefix'), join(folder, 'build')];
  const cmake = (...args: string[]) => run('.', cached('CMAKE_COMMAND'), ...args);
  cmake('--install', 'build/native', '--prefix', prefix);
  const tools = ['CMAKE_CXX_COMPILER', 'CMAKE_MAKE_PROGRAM'].map((x) => `-D${x}=${cached(x)}`);
  cmake('-S', 'examples/cmake', '-B', build, '-GNinja', `-DCMAKE_PREFIX_PATH=${prefix}`, ...tools);
  assert.doesNotMatch(cmake('--build', build, '--verbose'), / -W(all|extra|shadow)|node_modules/);

  const printed = run(folder, join(build, 'audibility'));
  const [typical = NaN, unaided = NaN, aided = NaN] = printed.match(/[\d.]+/g)?.map(Number) ?? [];
  assert.ok(Math.abs(typical - 65) <= 0.1, printed);
  // Recruitment: at 40 dB HL, 65 dB SPL is heard as 105 − 40 × 105 / (105 − 40), or about 40.
  assert.ok(Math.abs(unaided - 40) < 5 && aided > unaided + 20, printed);
});
