// Linters on all the code, and type checkers on the source. With --fix, the formatters rewrite it.
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { announce, output, run } from './lib/shell.ts';
import { emscriptenSysroot, pythonEnvironment, tidyOptions, TSC } from './lib/toolchain.ts';

const fix = process.argv.includes('--fix');
const bin = pythonEnvironment('lint', [
  ['clang-format==23.1.8', 'clang-tidy==23.1.8', 'ruff==0.17.9', 'mypy==2.5.0', 'numpy==2.6.0'],
]);
const tool = (name: string) => join(bin, name);
const fromNpm = (name: string) => join('node_modules/.bin', name);
const files = (...patterns: string[]) =>
  output(['git', 'ls-files', '--cached', '--others', '--exclude-standard', ...patterns]).split(
    '\n',
  );

announce('Formatting');
run([tool('clang-format'), ...(fix ? ['-i'] : ['--dry-run', '-Werror']), ...files('*.h', '*.cpp')]);
run([fromNpm('prettier'), fix ? '--write' : '--check', '--log-level=warn', '.']);
run([tool('ruff'), 'format', ...(fix ? [] : ['--check'])]);

announce('TypeScript');
for (const project of ['tsconfig.json', 'tsconfig.browser.json']) run([TSC, '-p', project]);
run([fromNpm('eslint'), '--max-warnings=0']);

announce('Python');
run([tool('ruff'), 'check']);
run([tool('mypy')]);

announce('clang-tidy');
const sysroot = emscriptenSysroot();
const forWasm = [
  '-std=c++23',
  '-Icore',
  '--target=wasm32-unknown-emscripten',
  '-msimd128',
  `--sysroot=${sysroot}`,
];
const includes = ['include/c++/v1', 'include/compat'].flatMap((folder) => [
  '-isystem',
  join(sysroot, folder),
]);
run([tool('clang-tidy'), '--quiet', ...files('wasm/*.cpp'), '--', ...forWasm, ...includes]);
// Last, because it alone can keep every core busy.
const tidy = [
  '-clang-tidy-binary',
  tool('clang-tidy'),
  ...tidyOptions(),
  `-j${availableParallelism()}`,
  '-quiet',
];
run([tool('python'), tool('run-clang-tidy.py'), ...tidy, '(\\.cpp|_cxx\\.cxx)$'], { quiet: true });
announce('All checks passed');
