// Only ever type-checked: the declarations must refuse these, as they would not if they were `any`.
import { score } from 'earshot';
import { createEarshot } from 'earshot/web';

// @ts-expect-error A listener has two ears.
score({ channels: [[0]], rateHz: 16000 }, { listener: { left: [] } });
// @ts-expect-error A fitting has two ears.
await createEarshot(new AudioContext(), { aid: { gainsDb: [] } });
// @ts-expect-error The calibration cannot change.
(await createEarshot(new AudioContext())).set({ fullScaleDbSpl: 100 });
