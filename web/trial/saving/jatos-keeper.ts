// JATOS, through the calls of its jatos.js reference. Each sending is appended as a line, which
// `earshot trial import` reads.
import type { Completion } from '../../formats/trial/study.ts';
import type { Keeper } from './keeper.ts';

export interface Jatos {
  onLoad(callback: () => void): void;
  studyResultId: number | string;
  urlQueryParameters: Record<string, string | undefined>;
  /** The archive puts the completion here. */
  studyJsonInput?: { completion?: Completion } | null;
  batchSession: {
    get(name: string): unknown;
    /** Fails if someone else has changed the session meanwhile. */
    set(name: string, value: unknown): PromiseLike<unknown>;
  };
  appendResultData(data: string): PromiseLike<unknown>;
  abortStudyAjax(message: string): PromiseLike<unknown>;
  endStudy(): void;
  endStudyAndRedirect(url: string): void;
}

const COUNTER = 'earshotEnrolled';
const TRIES = 5;

async function nextOrder({ batchSession }: Jatos): Promise<number | undefined> {
  for (let tries = 0; tries < TRIES; tries++) {
    try {
      const order = Number(batchSession.get(COUNTER) ?? 0);
      await batchSession.set(COUNTER, order + 1);
      return order;
    } catch {
      await new Promise((resolve) => setTimeout(resolve, 100 + 400 * Math.random()));
    }
  }
}

export function jatosKeeper(jatos: Jatos): Keeper {
  let order: Promise<number | undefined> | undefined;
  let ended = false;
  return {
    async send(result) {
      const { records } = result;
      await jatos.appendResultData(`${JSON.stringify(result)}\n`);
      const has = (wanted: string) =>
        records.some(({ rows }) => rows.some(({ kind }) => kind === wanted));
      // A reload sends everything again, and must not take a second place.
      if (has('consent') && !has('enrolment')) order ??= nextOrder(jatos);
      ended ||= has('end');
      return {
        stored: (records[0]?.seq ?? 0) + records.length,
        order: await order,
        completion: ended ? (jatos.studyJsonInput?.completion ?? {}) : undefined,
      };
    },
    withdraw: async () => void (await jatos.abortStudyAjax('The participant withdrew.')),
    leave: (url) => (url ? jatos.endStudyAndRedirect(url) : jatos.endStudy()),
  };
}
