// When each noise of the headphone check sounds, so that the page can show it.
import { SENTENCE_LEAD_SECONDS } from '../../runtime/stage.ts';

const HUGGINS_SECONDS = 1;
export const HUGGINS_GAP_SECONDS = 0.5;

/** From 1, or 0 in the silences. */
export function noiseAt(positionSeconds: number): number {
  const period = HUGGINS_SECONDS + HUGGINS_GAP_SECONDS;
  const since = positionSeconds - SENTENCE_LEAD_SECONDS;
  return since >= 0 && since % period < HUGGINS_SECONDS ? 1 + Math.floor(since / period) : 0;
}
