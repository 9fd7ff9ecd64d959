import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Command } from 'commander';
import type { Core } from '../../runtime/core.ts';
import { InputError } from '../../formats/input-error.ts';
import { pagePath } from '../assets.ts';
import { policyOf } from '../content-policy.ts';
import { numberFrom } from '../options.ts';
import { note } from '../output.ts';

const USUAL_PORT = 8080;
/** Room for a thousand participants to connect at the same moment. */
const BACKLOG = 4096;

interface Options {
  port?: number;
  host: string;
  study?: string;
  data?: string;
}

async function serverFor(core: Core, { study, data }: Options) {
  if (study && data)
    return (await import('../trial/serve-study.ts')).studyServer(core, study, data);
  if (study ?? data) throw new InputError('--study and --data go together.');
  const { default: sirv } = await import('sirv');
  const files = sirv(pagePath(), { brotli: true, etag: true, dev: true });
  const policy = policyOf(pagePath('index.html'));
  return {
    server: createServer((request, response) =>
      files(request, response.setHeader('content-security-policy', policy)),
    ),
    announce: (url: string) => console.log(`Earshot is at ${url}`),
  };
}

async function serve(core: Core, options: Options): Promise<void> {
  const { port, host } = options;
  const { server, announce } = await serverFor(core, options);
  const listen = (on: number) => once(server.listen(on, host, BACKLOG), 'listening');
  await listen(port ?? USUAL_PORT)
    .catch((error: unknown) => (port === undefined ? listen(0) : Promise.reject(error as Error)))
    .catch((error: unknown) => {
      throw new InputError(`Cannot serve on ${host}: ${(error as Error).message}`);
    });
  const name = host.includes(':') ? `[${host}]` : host;
  announce(`http://${name}:${(server.address() as AddressInfo).port}/`);
  if (options.study && !/^(127\.|::1$|localhost$)/.test(host))
    note('Browsers on other machines need HTTPS to run a study, so put a reverse proxy in front.');
}

export function addServe(program: Command, core: Core): void {
  program
    .command('serve')
    .description('serve the page, or a study')
    .option(
      '--port <n>',
      `by default ${USUAL_PORT}, or any free one`,
      numberFrom(0, 65535, { whole: true }),
    )
    .option('--host <address>', 'the address to listen on', '127.0.0.1')
    .option('--study <file>', 'a study to run, in place of the page')
    .option('--data <folder>', "where the study's results are kept")
    .action((options: Options) => serve(core, options));
}
