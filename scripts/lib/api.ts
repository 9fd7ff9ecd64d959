// Bundles the package's two APIs, with their declarations. It follows the page's build.
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { API as TypeScript } from '@typescript/native/sync';
import { build } from 'esbuild';
import { FOR_BROWSERS, FOR_NODE } from './bundle.ts';
import { licences } from './licences.ts';
import { fail } from './shell.ts';

const NODE_ENTRY = 'web/node/api.ts';
const WEB_ENTRY = 'web/runtime/api/web.ts';
const DECLARED = [NODE_ENTRY, WEB_ENTRY, 'web/runtime/api/types.ts'];

function declare(ts: TypeScript, source: string): void {
  const { outputText, diagnostics = [] } = ts.transpileDeclaration(readFileSync(source, 'utf8'), {
    reportDiagnostics: true,
  });
  for (const { text } of diagnostics) fail(`${source}: ${text}`);
  const path = join('dist/types', relative('web', source).replace(/ts$/, 'd.ts'));
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, outputText.replaceAll(".ts';", ".js';"));
}

export async function buildApi(): Promise<void> {
  for (const folder of ['dist/api', 'dist/web-audio', 'dist/types'])
    rmSync(folder, { recursive: true, force: true });
  const node = await build({ ...FOR_NODE, entryPoints: { index: NODE_ENTRY }, outdir: 'dist/api' });
  writeFileSync('dist/api/licences.txt', licences(node.metafile));

  // This folder stands alone, so that it can be copied beside any page.
  const outdir = 'dist/web-audio';
  const web = await build({ ...FOR_BROWSERS, entryPoints: { index: WEB_ENTRY }, outdir });
  for (const file of ['core.wasm', 'worklet.js'])
    cpSync(join('dist/web', file), join(outdir, file));
  writeFileSync(join(outdir, 'licences.txt'), licences(web.metafile));
  using ts = new TypeScript();
  for (const source of DECLARED) declare(ts, source);
}
