// Runs the core's tests, then the TypeScript's, then the browser's.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { installBrowsers } from './lib/browsers.ts';
import { announce, run } from './lib/shell.ts';
import { buildNative } from './lib/toolchain.ts';

function nodeTests(folder: string, filesAtOnce: number): void {
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((path) =>
    path.endsWith('.test.ts'),
  );
  run([
    'node',
    '--import',
    'tsx',
    '--test',
    `--test-concurrency=${filesAtOnce}`,
    '--test-reporter=spec',
    ...files.sort().map((path) => join(folder, path)),
  ]);
}

buildNative();
announce('Testing the core');
run(['build/native/core_tests', '--gtest_brief']);
announce('Testing the runtime, the formats and the command line');
nodeTests('tests/web', 2);
installBrowsers();
announce('Testing the page');
// Real-time sound needs the processor to itself.
nodeTests('tests/browser', 1);
