// Earshot's server, from the participant's side.
import { type Keeper, type Receipt, Refusal } from './keeper.ts';

const TIMEOUT_MS = 20_000;

/** `base` is the address of the study's page. */
export function serverKeeper(base: string | URL, token: string, participant: string): Keeper {
  async function call(method: string, body?: unknown): Promise<unknown> {
    const response = await fetch(new URL('api/run', base), {
      method,
      headers: {
        authorization: `Bearer ${token}`,
        ...(body !== undefined && { 'content-type': 'application/json' }),
      },
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    // A proxy or a hotel's sign-in page can say 200 too, but does not know whose run this is.
    const reply = (await response.json()) as { participant?: string; message?: string };
    if (!response.ok) throw new Refusal(response.status, reply.message ?? response.statusText);
    if (reply.participant !== participant) throw new Error('The reply is not from the study.');
    return reply;
  }
  return {
    send: (result) => call('POST', result) as Promise<Receipt>,
    withdraw: async () => void (await call('DELETE')),
  };
}
