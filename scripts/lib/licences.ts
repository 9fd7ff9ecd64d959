// The notices for what a bundle holds.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Metafile } from 'esbuild';

/** Inside core.wasm, or loaded beside a bundle, so that no bundler sees them. */
const UNSEEN = ['.', 'node_modules/kissfft-js', 'node_modules/onnxruntime-web'];
const COMPILED_IN = `Emscripten's runtime (MIT), musl (MIT) and libc++ (Apache-2.0 WITH LLVM-exception)

Copyright the Emscripten authors; Rich Felker and others; and the LLVM Project's contributors.
`;

interface Manifest {
  name: string;
  license: string;
  author?: string | { name: string };
}

function noticeOf(folder: string): string {
  const read = (file: string) => readFileSync(join(folder, file), 'utf8');
  const { name, license, author = 'its authors' } = JSON.parse(read('package.json')) as Manifest;
  const file = readdirSync(folder).find((entry) => /^(licen[cs]e|copying)/i.test(entry));
  const credit = `Published by ${typeof author === 'string' ? author : author.name}, with no licence file. The terms are at https://spdx.org/licenses/${license}.html\n`;
  return `${name} (${license})\n\n${file ? read(file) : credit}`;
}

export function licences({ inputs }: Metafile): string {
  const bundled = Object.keys(inputs).flatMap(
    (path) => /^(.*node_modules\/(?:@[^/]+\/)?[^/]+)/.exec(path)?.[1] ?? [],
  );
  const notices = [...new Set([...UNSEEN, ...bundled])].map(noticeOf);
  return [...notices, COMPILED_IN].join(`\n${'-'.repeat(80)}\n`);
}
