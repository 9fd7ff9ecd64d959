// After a call or a change of device, a context can stay suspended, or say "running" while its clock
// stands still.
const TICK_MS = 500;
const TICKS_TO_RESTART = 3;
const TICKS_TO_GIVE_UP = 12;

/** Restarts a clock that stops while sound is `wanted`. If that fails, only a gesture will do. */
export function watchClock(
  context: AudioContext,
  wanted: () => boolean,
  onStuck: () => void,
): void {
  let [seconds, stillTicks] = [0, 0];
  const timer = setInterval(() => {
    if (context.state === 'closed') return clearInterval(timer);
    stillTicks = wanted() && context.currentTime === seconds ? stillTicks + 1 : 0;
    seconds = context.currentTime;
    if (stillTicks === TICKS_TO_GIVE_UP) onStuck();
    if (stillTicks !== TICKS_TO_RESTART) return;
    // Safari rejects these while another program has the device, and the ticks then run out.
    context
      .suspend()
      .then(() => context.resume())
      .catch(() => undefined);
  }, TICK_MS);
}
