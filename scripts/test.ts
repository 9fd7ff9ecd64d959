// All the tests. The browsers' mostly wait for sound to play, so the rest run beside them.
import { resolve } from 'node:path';
import { installBrowsers } from './lib/browsers.ts';
import { announce } from './lib/shell.ts';
import { stage } from './lib/stages.ts';
import { nativeBuildCommand } from './lib/toolchain.ts';

function nodeTests(folder: string, filesAtOnce: number): string[] {
  const options = [`--test-concurrency=${filesAtOnce}`, '--test-reporter=spec'];
  return [process.execPath, '--test', ...options, `${folder}/**/*.test.ts`];
}

// Real-time sound comes first. Then the native tests: they wait for their build, and if they came
// last the longer half would keep one core busy after all else had ended.
const [patient, idle] = [{ niceness: 12 }, { niceness: 19 }];

async function testNative(build: string[]): Promise<void> {
  if (!(await stage('The native build, with ASan and UBSan', build, patient))) return;
  const shards = ['first', 'second'].map((half, index) => {
    const shard = ['env', 'GTEST_TOTAL_SHARDS=2', `GTEST_SHARD_INDEX=${index}`];
    return stage(
      `The core, ${half} half`,
      [...shard, 'build/native/core_tests', '--gtest_brief'],
      patient,
    );
  });
  await Promise.all([...shards, stage('The packages', nodeTests('tests/package', 1))]);
}

// The tests start Node many hundreds of times.
process.env.NODE_COMPILE_CACHE = resolve('build/node-cache');
installBrowsers();
await Promise.all([
  testNative(nativeBuildCommand()),
  stage('The runtime, the formats and the command line', nodeTests('tests/web', 2), idle),
  stage('The pages, in browsers', nodeTests('tests/browser', 2)),
]);
announce(process.exitCode ? 'Some tests FAILED: see above' : 'All tests passed');
