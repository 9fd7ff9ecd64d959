import { createHash } from 'node:crypto';
import {
  chmodSync,
  cpSync,
  existsSync,
  globSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { basename, join } from 'node:path';
import { brotliCompressSync, constants } from 'node:zlib';
import { build, type BuildOptions, type Metafile } from 'esbuild';
import manifest from '../../package.json' with { type: 'json' };
import { licences } from './licences.ts';

const PAGE = 'dist/web';
const TRIAL = 'dist/trial';
const ORT_FILES = [
  'ort.wasm.min.mjs',
  'ort.webgpu.min.mjs',
  'ort-wasm-simd-threaded.mjs',
  'ort-wasm-simd-threaded.wasm',
  'ort-wasm-simd-threaded.asyncify.mjs',
  'ort-wasm-simd-threaded.asyncify.wasm',
];
const FIRST_SOUND = [
  'index.html',
  'icon.svg',
  'main.css',
  'core.wasm',
  'worklet.js',
  'sounds/talker-higher.mp3',
  'sounds/cafe.mp3',
];

/** Visitors bring their own browsers, so this stays at those of 2023, as tsconfig.browser.json does. */
export const FOR_BROWSERS = {
  bundle: true,
  minify: true,
  format: 'esm',
  target: ['es2023', 'safari16.4'],
  outdir: PAGE,
  entryNames: '[name]',
  metafile: true,
  logLevel: 'warning',
} satisfies BuildOptions;

/** The package's `dependencies` are installed with it. Whatever else it uses is bundled. */
export const FOR_NODE = {
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node26',
  external: Object.keys(manifest.dependencies),
  // For the CommonJS packages among those bundled.
  banner: {
    js: "const require = process.getBuiltinModule('module').createRequire(import.meta.url);",
  },
  metafile: true,
  logLevel: 'warning',
} satisfies BuildOptions;

const workersIn = (folder: string) => globSync(`${folder}/**/*-worker.ts`).sort();

/** The scripts that these entry points load before they run. */
function loadedAtOnce({ outputs }: Metafile, entries: RegExp): string[] {
  const found = new Set(
    Object.keys(outputs).filter((path) => entries.test(outputs[path]?.entryPoint ?? '')),
  );
  for (const path of found) {
    for (const { path: next, kind } of outputs[path]?.imports ?? [])
      if (kind === 'import-statement') found.add(next);
  }
  return [...found].map((path) => basename(path));
}

/** Writes FILE.br beside a file, for servers that can send it. Results are kept by content. */
function compress(path: string): void {
  const content = readFileSync(path);
  const kept = join('build/brotli', createHash('sha256').update(content).digest('hex'));
  const quality = content.length > 1e6 ? 4 : constants.BROTLI_MAX_QUALITY;
  if (!existsSync(kept))
    writeFileSync(
      kept,
      brotliCompressSync(content, { params: { [constants.BROTLI_PARAM_QUALITY]: quality } }),
    );
  cpSync(kept, `${path}.br`);
}

/** Apart from the main page, which must not store them. The server adds that page's core and sounds. */
async function buildTrialPages(): Promise<void> {
  rmSync(TRIAL, { recursive: true, force: true });
  // Each is one file, so that nothing is left to load when a connection is lost.
  const { metafile } = await build({
    ...FOR_BROWSERS,
    outdir: TRIAL,
    entryPoints: [
      'web/trial/page/participant.tsx',
      'web/trial/results/results.tsx',
      'web/runtime/denoising/network-worker.ts',
      ...workersIn('web/trial'),
    ],
  });
  cpSync('web/trial/page/index.html', join(TRIAL, 'index.html'));
  cpSync('web/trial/results/results.html', join(TRIAL, 'results.html'));
  writeFileSync(join(TRIAL, 'licences.txt'), licences(metafile));
  for (const file of readdirSync(TRIAL)) compress(join(TRIAL, file));
  cpSync('web/trial/sounds', join(TRIAL, 'sounds'), {
    recursive: true,
    filter: (path) => !path.endsWith('.json'),
  });
}

export async function buildPage(): Promise<void> {
  rmSync(PAGE, { recursive: true, force: true });
  mkdirSync('build/brotli', { recursive: true });
  const { metafile } = await build({
    ...FOR_BROWSERS,
    splitting: true,
    entryPoints: ['web/app/main.ts', 'web/app/import-worker.ts', ...workersIn('web/runtime')],
  });
  // Not every browser's worklets can import, so this one stands alone.
  await build({ ...FOR_BROWSERS, entryPoints: ['web/runtime/worklet.ts'] });

  for (const file of ['web/app/index.html', 'web/app/icon.svg', 'build/wasm/core.wasm'])
    cpSync(file, join(PAGE, basename(file)));
  for (const file of globSync(['**/*.onnx', '**/model.json'], { cwd: 'models' }))
    cpSync(join('models', file), join(PAGE, file));
  for (const file of ORT_FILES)
    cpSync(`node_modules/onnxruntime-web/dist/${file}`, join(PAGE, 'ort', file));
  cpSync('web/sounds', join(PAGE, 'sounds'), {
    recursive: true,
    filter: (path) => !/\.(json|md)$/.test(path),
  });
  writeFileSync(join(PAGE, 'licences.txt'), licences(metafile));

  const files = globSync('**/*.*', { cwd: PAGE }).sort();
  // The network's runtime is too large to store unasked; it is kept once it has been used.
  const small = files.filter((path) => !/^ort\/|\.onnx$/.test(path));
  const first = [
    ...new Set([
      ...FIRST_SOUND,
      ...loadedAtOnce(metafile, /(main|app|analysis-worker|live-worker)\.tsx?$/),
    ]),
  ];
  const version = small
    .reduce((hash, path) => hash.update(readFileSync(join(PAGE, path))), createHash('sha256'))
    .digest('hex');
  const define = {
    FILES: JSON.stringify({ first, rest: small.filter((path) => !first.includes(path)), version }),
  };
  await build({
    ...FOR_BROWSERS,
    format: 'iife',
    entryPoints: ['web/app/service-worker.ts'],
    define,
  });

  for (const path of files.filter((name) => !/\.(mp3|onnx)$/.test(name)))
    compress(join(PAGE, path));
  await buildTrialPages();
}

export async function buildCommandLine(): Promise<void> {
  rmSync('dist/node', { recursive: true, force: true });
  const { metafile } = await build({
    entryPoints: ['web/node/earshot.ts', ...workersIn('web/node')],
    entryNames: '[name]',
    outdir: 'dist/node',
    ...FOR_NODE,
  });
  writeFileSync('dist/node/licences.txt', licences(metafile));
  chmodSync('dist/node/earshot.js', 0o755);
}
