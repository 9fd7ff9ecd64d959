// The trial server. It logs no request, and addresses live only in the rate limiter's memory.
import { hash } from 'node:crypto';
import { Readable } from 'node:stream';
import rateLimit from '@fastify/rate-limit';
import Fastify, { type FastifyError, type FastifyInstance, type FastifyRequest } from 'fastify';
import helmet from 'helmet';
import sirv from 'sirv';
import {
  checkedResult,
  MOST_RESULT_FILE_BYTES,
  readResults,
  type Result,
} from '../../formats/trial/result.ts';
import { InputError } from '../../formats/input-error.ts';
import { TABLE_NAMES } from '../../trial/analysis/table-names.ts';
import { csvOf } from '../../trial/analysis/tables.ts';
import { idFromHash, TOKEN } from '../../trial/saving/identity.ts';
import { type Receipt, Refusal } from '../../trial/saving/keeper.ts';
import { pagePath, trialPath } from '../assets.ts';
import { policyOf } from '../content-policy.ts';
import { participantFiles, RESEARCHER_FILES } from './files.ts';
import { importResults } from './import.ts';
import { summaryOf } from './report.ts';
import { sameSecret } from './secret.ts';
import type { Kept, Store } from './store.ts';
import type { LoadedStudy } from './study-file.ts';

/** Behind a school's router or a reverse proxy, everyone has one address. */
export const LIMITS = {
  requestBytes: 2e6,
  /** Anyone can send a run. The researcher can still import a larger one. */
  runCharacters: 10e6,
  participantRequestsAMinute: 600,
  addressRequestsAMinute: 120_000,
  addressEnrolmentsInTenMinutes: 5000,
};

export interface ServerOptions {
  loaded: LoadedStudy;
  store: Store;
  /** Without one, no request can read results. */
  secret?: string;
  /** It takes a pilot's listeners, at any rate, in place of people. */
  simulated?: boolean;
}

const bearerOf = ({ headers }: FastifyRequest) =>
  /^Bearer (\S+)$/.exec(headers.authorization ?? '')?.[1] ?? '';

/**
 * Node accepts one connection in each turn of its loop. With a wait for the disk in every turn, a
 * crowd would take seconds to get in.
 */
const GATHER_MS = 10;

/** Requests that arrive together share one transaction, and so one wait for the disk. */
function committer(store: Store): (result: Result) => Promise<Kept> {
  let waiting: { result: Result; resolve: (kept: Kept) => void; reject: (e: unknown) => void }[] =
    [];
  const commit = () => {
    const batch = waiting;
    waiting = [];
    try {
      store
        .put(
          batch.map(({ result }) => result),
          LIMITS.runCharacters,
        )
        .forEach((kept, i) => {
          if (kept instanceof Refusal) batch[i]?.reject(kept);
          else batch[i]?.resolve(kept);
        });
    } catch (error) {
      for (const { reject } of batch) reject(error);
    }
  };
  return (result) =>
    new Promise((resolve, reject) => {
      if (waiting.push({ result, resolve, reject }) === 1) setTimeout(commit, GATHER_MS);
    });
}

function addParticipantRoutes(app: FastifyInstance, options: ServerOptions): void {
  const { loaded, store, simulated = false } = options;
  const commit = committer(store);
  const limiter = (max: number, minutes: number, keyGenerator?: typeof bearerOf) => {
    const check = app.createRateLimit({
      max,
      timeWindow: 60_000 * minutes,
      ...(keyGenerator && { keyGenerator }),
    });
    return async (request: FastifyRequest) => {
      const limit = await check(request);
      if (!simulated && !limit.isAllowed && limit.isExceeded)
        throw new Refusal(429, `Too many requests. Try again in ${limit.ttlInSeconds} s.`);
    };
  };
  const limitSaves = limiter(LIMITS.participantRequestsAMinute, 1, bearerOf);
  const limitEnrolments = limiter(LIMITS.addressEnrolmentsInTenMinutes, 10);
  const participantOf = (request: FastifyRequest) => idFromHash(hash('sha256', bearerOf(request)));
  const onRequest = async (request: FastifyRequest) => {
    if (!TOKEN.test(bearerOf(request))) throw new Refusal(401, "A participant's token is needed.");
    await limitSaves(request);
    if (!store.has(participantOf(request))) await limitEnrolments(request);
  };

  app.post(
    '/api/run',
    { onRequest },
    async (request): Promise<Receipt & { participant: string }> => {
      const result = checkedResult(request.body);
      const { participant } = result;
      if (participant !== participantOf(request)) throw new Refusal(403, 'That is not your run.');
      if (result.simulated !== simulated)
        throw new Refusal(
          409,
          `This server takes only ${simulated ? 'simulated listeners' : 'people'}.`,
        );
      const { stored, order, ended } = await commit(result);
      return { participant, stored, order, completion: ended ? loaded.completion : undefined };
    },
  );
  app.delete('/api/run', { onRequest }, (request) => {
    const participant = participantOf(request);
    store.withdraw(participant);
    return { participant };
  });
}

function addResearcherRoutes(app: FastifyInstance, { store, secret }: ServerOptions): void {
  app.addHook('onRequest', (request, _reply, done) => {
    const allowed = secret !== undefined && sameSecret(bearerOf(request), secret);
    done(allowed ? undefined : new Refusal(401, "That is not the researcher's secret."));
  });
  app.addContentTypeParser('application/octet-stream', { parseAs: 'buffer' }, (_, body, done) =>
    done(null, body),
  );
  app.get<{ Querystring: { exclude?: string | string[] } }>('/summary', ({ query }) =>
    summaryOf(store, String(query.exclude ?? '')),
  );
  for (const table of TABLE_NAMES) {
    app.get(`/tables/${table}`, (_, reply) =>
      reply
        .type('text/csv; charset=utf-8')
        .send(Readable.from(csvOf(table, store.study(), store.runs()))),
    );
  }
  app.post('/import', { bodyLimit: MOST_RESULT_FILE_BYTES }, async ({ body }) => {
    if (!Buffer.isBuffer(body))
      throw new Refusal(415, 'Send the file as application/octet-stream.');
    return { message: importResults(store, await readResults(new Blob([new Uint8Array(body)]))) };
  });
  app.delete<{ Params: { id: string } }>('/participants/:id', ({ params: { id } }) => {
    if (!store.has(id)) throw new Refusal(404, 'There is no such participant.');
    store.withdraw(id);
    return { participant: id };
  });
}

function addFiles(app: FastifyInstance, { loaded, store }: ServerOptions): void {
  const { published, own } = loaded;
  const settings = { brotli: true, etag: true, dev: true };
  const [trial, page] = [sirv(trialPath(), settings), sirv(pagePath(), settings)];
  for (const file of ['', ...participantFiles(published), ...RESEARCHER_FILES]) {
    app.get(`/${file}`, ({ raw }, reply) => {
      reply.hijack();
      if (/^$|\.html$/.test(file)) reply.raw.setHeader('cache-control', 'no-store');
      trial(raw, reply.raw, () => page(raw, reply.raw));
    });
  }
  for (const [url, bytes] of own) app.get(`/${url}`, (_, reply) => reply.send(bytes));
  // Runs that are under way in browsers are kept under the folder's digest.
  app.get('/study.json', () => ({
    ...published,
    digest: store.digest(),
    closed: store.simulated(),
  }));
}

export async function trialServer(options: ServerOptions): Promise<FastifyInstance> {
  const app = Fastify({
    bodyLimit: LIMITS.requestBytes,
    requestTimeout: 120_000,
    forceCloseConnections: true,
  });
  const secure = helmet({
    // Whether the address has HTTPS is for the proxy in front to say.
    strictTransportSecurity: false,
    contentSecurityPolicy: false,
  });
  const policy = `${policyOf(trialPath('index.html'))}; frame-ancestors 'self'`;
  await app.register(rateLimit, {
    global: !options.simulated,
    max: LIMITS.addressRequestsAMinute,
    timeWindow: 60_000,
  });
  app.addHook('onRequest', ({ raw }, reply, done) => {
    reply.header('cache-control', 'no-store');
    reply.raw.setHeader('content-security-policy', policy);
    secure(raw, reply.raw, () => done());
  });

  let lastFault = '';
  app.setErrorHandler((error: FastifyError | Refusal, _, reply) => {
    const status =
      error instanceof Refusal
        ? error.status
        : error instanceof InputError
          ? 400
          : error.statusCode;
    if (status) return reply.code(status).send({ message: error.message });
    // A full disk fails every request in the same way.
    if (error.message !== lastFault) console.error(`earshot: a request failed: ${error.message}`);
    lastFault = error.message;
    return reply.code(503).send({ message: 'The server cannot store or read results just now.' });
  });

  addParticipantRoutes(app, options);
  await app.register((scope) => Promise.resolve(addResearcherRoutes(scope, options)), {
    prefix: '/api/results',
  });
  addFiles(app, options);
  await app.ready();
  return app;
}
