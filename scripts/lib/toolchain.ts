// Finds the compilers, or fetches them into the cache.
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { announce, cacheDir, fail, onPath, output, run } from './shell.ts';

const EMSCRIPTEN = '4.0.9';
/** The package `typescript` has a `tsc` too, but is the older one that typescript-eslint needs. */
export const TSC = 'node_modules/@typescript/native/bin/tsc';
const conda = onPath('micromamba', 'mamba', 'conda');

/** A folder in the cache, filled unless it was last filled, to the end, from this recipe. */
function cached(name: string, recipe: string, fill: (folder: string) => void): string {
  const folder = join(cacheDir, name);
  const stamp = join(folder, '.earshot-recipe');
  if (!existsSync(stamp) || readFileSync(stamp, 'utf8') !== recipe) {
    announce(`Fetching ${name} into ${folder} (only this once)`);
    rmSync(folder, { recursive: true, force: true });
    fill(folder);
    writeFileSync(stamp, recipe);
  }
  return folder;
}

/** Returns the environment's folder, and the words that run a program inside it. */
function condaEnvironment(program: string, name: string, packages: string[]) {
  const folder = cached(name, packages.join(' '), (prefix) => {
    run([
      program,
      'create',
      '-y',
      '-p',
      prefix,
      '--override-channels',
      '-c',
      'conda-forge',
      ...packages,
    ]);
  });
  return { folder, prefix: [program, 'run', '-p', folder] };
}

/** The interpreter that .python-version names, which need not be the system's `python3`. */
function findPython(): string {
  const version = readFileSync('.python-version', 'utf8').trim();
  const installed = onPath(`python${version}`);
  if (installed) return installed;
  if (!conda) fail(`Python ${version} is needed, or micromamba to fetch it.`);
  return join(condaEnvironment(conda, 'python', [`python=${version}`]).folder, 'bin/python');
}

/** Returns the folder of its programs. Each list of arguments is one `pip install`. */
export function pythonEnvironment(name: string, installs: string[][]): string {
  const python = findPython();
  // An environment links to its interpreter, and is of no use with another.
  const identity = output([python, '-c', 'import sys; print(sys.base_prefix, sys.version)']);
  const recipe = installs
    .flat()
    .map((word) => (word.endsWith('.txt') ? readFileSync(word, 'utf8') : word));
  const folder = cached(name, [identity, ...recipe].join(' '), (prefix) => {
    run([python, '-m', 'venv', prefix]);
    for (const args of installs) run([join(prefix, 'bin/pip'), 'install', '--quiet', ...args]);
  });
  return join(folder, 'bin');
}

function buildTools(): { cmake: string; ninja: string } {
  const [cmake, ninja] = [onPath('cmake'), onPath('ninja')];
  if (cmake && ninja) return { cmake, ninja };
  const packages = ['cmake>=4.4', 'ninja'];
  const bin = conda
    ? join(condaEnvironment(conda, 'cmake', packages).folder, 'bin')
    : pythonEnvironment('cmake', [packages]);
  return { cmake: join(bin, 'cmake'), ninja: join(bin, 'ninja') };
}

/** The words that run a program with Emscripten on its PATH. */
function withEmscripten(): string[] {
  if (onPath('emcc')) return [];
  if (conda) {
    const { prefix } = condaEnvironment(conda, 'emscripten', [`emscripten=${EMSCRIPTEN}`]);
    // The Binaryen that this Emscripten package pins fails at -O3.
    const binaryen = condaEnvironment(conda, 'binaryen', ['binaryen=121']);
    return [...prefix, 'env', `EM_BINARYEN_ROOT=${binaryen.folder}`];
  }
  const emsdk = cached('emsdk', EMSCRIPTEN, (folder) => {
    run(['git', 'clone', '--depth=1', 'https://github.com/emscripten-core/emsdk.git', folder]);
    for (const step of ['install', 'activate']) run([join(folder, 'emsdk'), step, EMSCRIPTEN]);
  });
  return ['bash', '-c', 'EMSDK_QUIET=1 . "$0/emsdk_env.sh" && exec "$@"', emsdk];
}

/** The words that run a program with a C++ compiler and GoogleTest to hand. */
function withGoogleTest(): string[] {
  const installed = ['/usr', '/usr/local', '/opt/homebrew'].some((root) =>
    existsSync(join(root, 'include/gtest/gtest.h')),
  );
  if (installed && onPath('c++')) return [];
  if (!conda)
    fail('The native tests need a C++23 compiler and GoogleTest, or micromamba to fetch them.');
  const compilers =
    process.platform === 'linux' ? ['gcc=16', 'gxx=16'] : ['c-compiler', 'cxx-compiler'];
  const { folder, prefix } = condaEnvironment(conda, 'gtest', [...compilers, 'gtest']);
  return [...prefix, 'env', `CMAKE_PREFIX_PATH=${folder}`];
}

/** Returns the command that builds it. */
function configured(
  folder: string,
  prefix: string[],
  wrapper: string[],
  options: string[],
): string[] {
  const { cmake, ninja } = buildTools();
  const generator = ['-GNinja', `-DCMAKE_MAKE_PROGRAM=${ninja}`];
  const stamp = join(folder, '.earshot-options');
  if (!existsSync(stamp) || readFileSync(stamp, 'utf8') !== options.join()) {
    run([...prefix, ...wrapper, cmake, '-B', folder, ...generator, ...options], { quiet: true });
    writeFileSync(stamp, options.join());
  }
  return [...prefix, cmake, '--build', folder];
}

export function buildWasm(): void {
  const prefix = withEmscripten();
  announce('Compiling the core to WebAssembly');
  run(configured('build/wasm', prefix, ['emcmake'], ['-DCMAKE_BUILD_TYPE=Release']));
}

export function emscriptenSysroot(): string {
  return join(output([...withEmscripten(), 'em-config', 'CACHE']), 'sysroot');
}

/** The tests' one native build. -O1 keeps the sanitizers' checks quick to compile. */
export function nativeBuildCommand(): string[] {
  const options = ['-DEARSHOT_SANITIZE=ON', '-DCMAKE_CXX_FLAGS=-O1', '-DCMAKE_C_FLAGS=-O1'];
  return configured('build/native', withGoogleTest(), [], [...options, '-DCMAKE_UNITY_BUILD=ON']);
}

/** The options that make run-clang-tidy read the code as the native compiler does. */
export function tidyOptions(): string[] {
  const [folder, prefix] = [resolve('build/lint'), withGoogleTest()];
  const withGcc = process.platform === 'linux';
  configured(folder, prefix, [], [`-DCMAKE_DISABLE_PRECOMPILE_HEADERS=${!withGcc}`]);
  if (!withGcc) return ['-p', folder];

  // clang-tidy cannot precompile the standard headers, but as a module it parses them only once.
  const moduleMap = join(folder, 'standard.modulemap');
  const header = 'CMakeFiles/earshot_core.dir/cmake_pch.hxx';
  writeFileSync(moduleMap, `module standard [system] { header "${header}" export * }`);
  rmSync(join(folder, 'modules'), { recursive: true, force: true });
  // By itself clang would take the standard library of the system's GCC, which may be older.
  const libgcc = output([...prefix, process.env.CXX ?? 'c++', '-print-libgcc-file-name']);
  const flags = [
    `--gcc-install-dir=${dirname(libgcc)}`,
    '-fmodules',
    '-fno-implicit-module-maps',
    `-fmodule-map-file=${moduleMap}`,
    `-fmodules-cache-path=${folder}/modules`,
  ];
  return ['-p', folder, ...flags.map((flag) => `-extra-arg=${flag}`)];
}
