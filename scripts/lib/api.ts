// Bundles the package's API, with its declarations.
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import ts from 'typescript';
import { FOR_NODE } from './bundle.ts';
import { fail } from './shell.ts';

const ENTRY = 'web/node/api.ts';

export async function buildApi(): Promise<void> {
  rmSync('dist/api', { recursive: true, force: true });
  await build({
    entryPoints: { index: ENTRY },
    outdir: 'dist/api',
    ...FOR_NODE,
  });
  const { outputText, diagnostics = [] } = ts.transpileDeclaration(readFileSync(ENTRY, 'utf8'), {
    reportDiagnostics: true,
  });
  for (const { messageText } of diagnostics)
    fail(`${ENTRY}: ${ts.flattenDiagnosticMessageText(messageText, '\n')}`);
  writeFileSync('dist/api/index.d.ts', outputText);
}
