import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { Audio } from '../../../web/runtime/audio.ts';
import { pascalsPerUnit } from '../../../web/runtime/levels.ts';
import { assess } from '../../../web/runtime/recognition/assessment.ts';
import { checkedGpu } from '../../../web/runtime/recognition/backend.ts';
import { searchBeam } from '../../../web/runtime/recognition/beam.ts';
import type { Model } from '../../../web/runtime/recognition/model.ts';
import { openingOf } from '../../../web/runtime/recognition/opening.ts';
import { piecesOf } from '../../../web/runtime/recognition/pieces.ts';
import type { Listening } from '../../../web/runtime/recognition/remembered.ts';
import type { Encoded } from '../../../web/runtime/recognition/whisper.ts';
import { recordingOf } from '../../../web/runtime/recording.ts';
import type { Comparison } from '../../../web/runtime/score.ts';
import { presetNamed } from '../../../web/runtime/tables.ts';
import { spokenWordsIn, wordErrorRate, wordsHeard } from '../../../web/runtime/words.ts';
import { core, left, speech, tone } from '../support.ts';

const rateHz = 16000;
const sentence = await speech(rateHz, 2);
const mono = (samples: ArrayLike<number>): Audio => ({
  rateHz,
  channels: [Float32Array.from(samples)],
});

/** It is sure of these words in any sound, and its hidden states are the sound's own frames. */
function inventor(lengths: number[] = []): Listening {
  return {
    mostEntropy: 10,
    recognise(samples) {
      lengths.push(samples.length / rateHz);
      const width = 800;
      const frames = { values: samples.slice(0, 20 * width), width };
      const states = { frontEnd: frames, encoder: frames, decoder: frames };
      const sure = { text: 'Thank you.', confidence: 1, entropy: 0.5, language: 'en' };
      return Promise.resolve({ ...states, ...sure });
    },
  };
}

function assessed(processed: Audio, more: Partial<Comparison> = {}, recogniser = inventor()) {
  const sounds = {
    processed,
    reference: sentence,
    listener: presetNamed(core, 'normal'),
    pascalsPerUnit: pascalsPerUnit(core, sentence, { levelDbSpl: 65 }),
    ...more,
  };
  return assess(core, recogniser, sounds, { compare: true });
}

test('silence and inaudible speech score at the bottom, whatever the recogniser would say', async () => {
  const bottom = { text: '', words: 0, similarity: [0, 0, 0], confidence: 0, entropy: -10 };
  for (const found of [
    await assessed(mono(new Float32Array(2 * rateHz))),
    await assessed(sentence, { listener: presetNamed(core, 'N7') }),
    await assessed(sentence, {
      pascalsPerUnit: pascalsPerUnit(core, sentence, { levelDbSpl: -10 }),
    }),
  ])
    assert.deepEqual(found, { ...bottom, language: undefined });
});

test('a late copy in one good ear is as good as the reference', async () => {
  const late = mono([...new Float32Array(1000), ...left(sentence)]);
  const listener = { left: presetNamed(core, 'N7').left, right: presetNamed(core, 'normal').right };
  const found = await assessed(late, { listener, said: 'thank heaven' });
  assert.ok(found?.similarity?.every((value) => value > 0.9999));
  assert.deepEqual([found?.words, found?.confidence, found?.entropy], [0.5, 1, -0.5]);
});

test('a short clip has no score, and a silent reference nothing to compare', async () => {
  assert.equal(await assessed(mono(left(sentence).subarray(0, 100))), undefined);
  const found = await assessed(sentence, { reference: mono(new Float32Array(2 * rateHz)) });
  assert.deepEqual([found?.words, found?.similarity], [undefined, undefined]);
});

test('a long sound is cut in its pauses, and a long silence does not count against it', async () => {
  const sound = tone(500, rateHz, 70);
  left(sound).fill(0, 13 * rateHz, 13.2 * rateHz);
  left(sound).fill(0, 30 * rateHz);
  const pieces = piecesOf(core, recordingOf(sound));
  assert.ok(Math.abs(Number(pieces[0]?.[1]) - 13.1) < 0.03);
  assert.deepEqual([0, ...pieces.map(([, end]) => end)], [...pieces.map(([start]) => start), 70]);
  assert.ok(pieces.every(([start, end]) => end - start > 7.99 && end - start < 20.01));
  const lengths: number[] = [];
  const found = await assessed(sound, { reference: undefined }, inventor(lengths));
  assert.deepEqual(
    [lengths.length, found?.text, found?.confidence],
    [2, 'Thank you. Thank you.', 1],
  );
});

test('the first token rules out noise, and flags another language', () => {
  const tokens = { noSpeech: 0, languages: { en: 1, fr: 2, es: 3 } } as unknown as Model['tokens'];
  const languageOf = (...chances: number[]) =>
    openingOf(
      tokens,
      chances
        .map((chance, token) => ({ token, logProbability: Math.log(chance) }))
        .sort((a, b) => b.logProbability - a.logProbability),
    )?.language;
  assert.equal(languageOf(0.45, 0.3, 0.2, 0.05), undefined);
  assert.equal(languageOf(0.52, 0.42, 0.05, 0.01), 'en');
  assert.equal(languageOf(0.25, 0.2, 0.54, 0.01), 'en');
  assert.equal(languageOf(0.02, 0.02, 0.95, 0.01), 'fr');
  assert.equal(languageOf(0.05, 0.05, 0.45, 0.45), 'und');
});

test('a loop is no hypothesis, however sure of it the recogniser is', async () => {
  const candidates = [1, 2, 0].map((token, i) => ({ token, logProbability: -9 * i }));
  const loop = (latest: unknown[]) =>
    Promise.resolve(latest.map(() => ({ state: new Float32Array(), candidates })));
  assert.deepEqual(await searchBeam(loop, 1, { end: 0, width: 2, mostTokens: 20 }), []);
});

test('a GPU that is wrong is not used, and one that is lost is replaced', async () => {
  const usedBy = async (answers: number[]) => {
    const reports: boolean[] = [];
    const encode = await checkedGpu(true, (onGpu) => reports.push(onGpu))((backend) =>
      Promise.resolve(() => {
        const value = backend === 'wasm' ? 1 : answers.shift();
        if (value === undefined) return Promise.reject(new Error('lost'));
        return Promise.resolve({ hidden: { data: Float32Array.of(value) } } as unknown as Encoded);
      }),
    );
    const next = async () => (await encode(new Float32Array())).hidden?.data[0];
    return [await next(), await next(), reports];
  };
  assert.deepEqual(await usedBy([1.01, 2, 2]), [1, 1, [false]]);
  assert.deepEqual(await usedBy([NaN, 2, 2]), [1, 1, [false]]);
  assert.deepEqual(await usedBy([1, 2]), [2, 1, [true, false]]);
});

test('words count in order, however they are written', () => {
  assert.equal(wordErrorRate('Mister Lee’s six fifteen, forty-two!', "Mr. Lee's 615 42"), 0);
  assert.equal(wordErrorRate('six one five, one hundred, zero two', '615, 100, 02'), 0);
  assert.equal(
    wordErrorRate('in 1984, 2,300', 'in nineteen eighty-four two thousand three hundred'),
    0,
  );
  assert.equal(wordErrorRate('six one five', '625'), 1 / 3);
  assert.equal(wordErrorRate('the fox saw a hedge', 'the box saw hedge here too'), 4 / 5);
  assert.deepEqual(
    wordsHeard(spokenWordsIn('the fox saw the hedge'), spokenWordsIn('hedge a fox the edge')),
    [false, true, false, true, false],
  );
});
