// Loudness ratings of one tone, through a simulated loss with and without hearing aids.
import htmlButtonResponse from '@jspsych/plugin-html-button-response';
import { createEarshot } from 'earshot/web';
import { initJsPsych } from 'jspsych';
import 'jspsych/css/jspsych.css';

const jsPsych = initJsPsych({ on_finish: () => jsPsych.data.displayData('json') });

// jsPsych's own audio plug-ins connect straight to the loudspeakers, so the trials play the sound.
const context = new AudioContext();
const earshot = await createEarshot(context, { listener: 'N3' });
earshot.connect(context.destination);
const level = new GainNode(context, { gain: 0 });
const tone = new OscillatorNode(context, { frequency: 2000 });
tone.connect(level).connect(earshot);
tone.start();

/** 65 dB SPL, at the default calibration of 91 dB SPL for an RMS of 1.0. */
const AMPLITUDE = Math.SQRT2 * 10 ** ((65 - 91) / 20);

await jsPsych.run([
  {
    type: htmlButtonResponse,
    stimulus: '<h1>Earshot in jsPsych</h1><p>Put on headphones, at a low volume.</p>',
    choices: ['Start'],
    on_finish: () => void context.resume(),
  },
  ...[null, 'nal-r'].map((aid) => ({
    type: htmlButtonResponse,
    stimulus: '<p>How loud is this tone?</p>',
    choices: ['Soft', 'Comfortable', 'Loud'],
    data: { aid },
    on_start: () => earshot.set({ aid }),
    on_load: () => level.gain.setTargetAtTime(AMPLITUDE, context.currentTime, 0.05),
    on_finish: () => level.gain.setTargetAtTime(0, context.currentTime, 0.02),
  })),
]);
