// A tone at 65 dB SPL, heard with a loss in the left ear only.
import { createEarshot, type Listener } from 'earshot/web';

const frequenciesHz = [250, 500, 1000, 2000, 4000, 8000];
const listener: Listener = {
  left: { frequenciesHz, levelsDbHl: [30, 35, 45, 50, 60, 70] },
  right: { frequenciesHz, levelsDbHl: [0, 0, 0, 0, 0, 0] },
};

const play = document.querySelector('button')!;
const aids = document.querySelector('input')!;
const aid = () => (aids.checked ? 'nal-r' : null);

play.onclick = async () => {
  play.disabled = true;
  const context = new AudioContext();
  const earshot = await createEarshot(context, { listener, aid: aid(), fullScaleDbSpl: 100 });
  aids.onchange = () => earshot.set({ aid: aid() });

  const tone = new OscillatorNode(context, { frequency: 1000 });
  const level = new GainNode(context, { gain: Math.SQRT2 * 10 ** ((65 - 100) / 20) });
  tone.connect(level).connect(earshot).connect(context.destination);
  tone.start();
};
