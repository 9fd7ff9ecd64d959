// Builds dist/web, which works on any static host, dist/node, the command line, and the APIs.
import { buildApi } from './lib/api.ts';
import { buildCommandLine, buildPage } from './lib/bundle.ts';
import { announce } from './lib/shell.ts';
import { buildWasm } from './lib/toolchain.ts';

buildWasm();
announce('Bundling the page and the command line');
await buildPage();
await buildCommandLine();
await buildApi();
