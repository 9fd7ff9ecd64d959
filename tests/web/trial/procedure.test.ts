import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { scoreWords } from '../../../web/runtime/typed-words.ts';
import { checkedResult } from '../../../web/formats/trial/result.ts';
import { writeWav } from '../../../web/node/audio/file.ts';
import { decksOf } from '../../../web/node/trial/files.ts';
import { loadStudy } from '../../../web/node/trial/study-file.ts';
import { channelAt } from '../../../web/runtime/audio.ts';
import { presetNamed } from '../../../web/runtime/tables.ts';
import { balanced, Draws } from '../../../web/trial/procedure/random.ts';
import { Run } from '../../../web/trial/procedure/run.ts';
import type { Answer, Task } from '../../../web/trial/procedure/tasks.ts';
import {
  type Material,
  mixLevelsFor,
  sceneOf,
  type Sound,
} from '../../../web/trial/sound/material.ts';
import { bandsDb, core, levelDb, tone } from '../support.ts';
import { LEVEL, studyWith } from './support.ts';

const CONDITIONS = {
  conditions: {
    bare: { fitting: 'none' },
    half: { fitting: 'half-gain' },
    own: { fitting: 'wheels' },
  },
};
const ALL = Object.keys(CONDITIONS.conditions);
const STEPS = [
  { type: 'audiogram' },
  ...LEVEL,
  { type: 'headphones' },
  {
    type: 'block',
    steps: [
      { type: 'wheels', start: 'camfit', rangeDb: 30, roveDb: 6 },
      { type: 'goldilocks', start: 'fig6', rangeDb: 30 },
      { type: 'paired-comparison', comparisons: 3 },
    ],
  },
  { type: 'digits', conditions: ALL, triplets: 5 },
  { type: 'sentences', conditions: ALL, count: 3 },
  { type: 'sentences', id: 'more', conditions: ALL, count: 10 },
  { type: 'preference', conditions: ALL, repeats: 2 },
  { type: 'mushra', reference: 'half', conditions: ['bare', 'own'] },
];
const studyOf = async (steps: object[], more: object) =>
  (await loadStudy(core, studyWith(steps, more).path)).published.study;
const study = await studyOf(STEPS, CONDITIONS);

/** Someone who always says the first thing, and turns everything up. */
function answerTo(task: Task, order: number, ears: string): Answer {
  if (task.kind === 'adjust') return { loudness: 30, fullness: 30, crispness: 30, tilt: 30 };
  if (task.kind === 'rate') return task.sounds.map((_, i) => 10 * i);
  const answers: Partial<Record<Task['kind'], Answer>> = {
    enrol: { order, balanced: true },
    audiogram: presetNamed(core, ears),
    removeAids: 'removed',
    level: { trimDb: 0, comfortable: true },
    headphones: 1,
    choose: 'first',
    digits: '123',
    sentence: 'the',
  };
  return answers[task.kind] ?? true;
}

function taken(order: number, ears = 'N3', of = study) {
  const run = new Run(core, of);
  const tasks: Task[] = [];
  for (let { task } = run; task; task = run.task) {
    tasks.push(task);
    run.answer(answerTo(task, order, ears));
  }
  const rows = run.records.flatMap((record) => record.rows);
  const sounds = tasks.flatMap((task): Sound[] => {
    if (task.kind === 'adjust') return [task.soundAt(answerTo(task, 0, '') as Answer<'adjust'>)];
    return 'sounds' in task ? task.sounds : 'sound' in task ? [task.sound] : [];
  });
  return {
    run,
    tasks,
    sounds,
    rows,
    ofKind: (kind: string) => rows.filter((r) => r.kind === kind),
  };
}

test('a Williams square balances both place and what came before', () => {
  for (let n = 2; n <= 7; n++) {
    const items = Array.from({ length: n }, (_, i) => i);
    const rows = Array.from({ length: 2 * n }, (_, row) => balanced(items, row));
    for (const a of items) {
      for (const b of items) {
        assert.equal(rows.filter((row) => row[a] === b).length, 2);
        assert.equal(rows.filter((row) => row[row.indexOf(a) + 1] === b).length, a === b ? 0 : 2);
      }
    }
  }
});

test('shuffles from neighbouring seeds give every order about equally often', () => {
  const counts = new Map<string, number>();
  for (let seed = 0; seed < 6000; seed++) {
    const order = new Draws(seed).shuffled([1, 2, 3]).join();
    counts.set(order, (counts.get(order) ?? 0) + 1);
  }
  assert.equal(counts.size, 6);
  for (const count of counts.values()) assert.ok(Math.abs(count - 1000) < 100, `${count}`);
});

test('six participants cover every order of three steps and of three conditions', () => {
  const runs = [0, 1, 2, 3, 4, 5].map((order) => taken(order));
  const orders = (kind: string, column: 'step' | 'condition') =>
    new Set(runs.map(({ ofKind }) => [...new Set(ofKind(kind).map((row) => row[column]))].join()));
  assert.equal(orders('fitting', 'step').size, 6);
  assert.equal(orders('digits', 'condition').size, 6);
  assert.deepEqual(taken(4).rows, runs[4]?.rows);
  assert.notDeepEqual(
    taken(4, 'N3', { ...study, seed: 2 }).ofKind('digits'),
    runs[4]?.ofKind('digits'),
  );
});

test('groups take turns, and each is counterbalanced within itself', async () => {
  const read = (id: string, groups?: string[]) => ({ type: 'instruction', id, text: id, groups });
  const steps = [read('onlyX', ['x']), { type: 'block', steps: [read('a'), read('b')] }];
  const grouped = await studyOf(steps, { groups: ['x', 'y'] });
  assert.deepEqual(
    [0, 1, 2, 3].map((order) =>
      taken(order, 'N3', grouped)
        .ofKind('read')
        .map(({ step }) => step)
        .join(),
    ),
    ['onlyX,a,b', 'a,b', 'onlyX,b,a', 'b,a'],
  );
});

test('a run replayed from its stored records asks what the first asked, at every point', () => {
  const { run, tasks } = taken(3);
  const envelope = { version: 1, study: '0'.repeat(64), participant: `p${'0'.repeat(20)}` };
  const sent = JSON.stringify({ ...envelope, simulated: false, records: run.records });
  const { records } = checkedResult(JSON.parse(sent));
  tasks.forEach((task, i) => {
    if (task.kind === tasks[i - 2]?.kind && task.kind !== 'choose') return;
    const resumed = new Run(core, study, records.slice(0, i));
    assert.deepEqual(JSON.stringify(resumed.task), JSON.stringify(task));
  });
});

test('no sentence is heard twice, and blind pairs change sides', () => {
  const { ofKind } = taken(1);
  assert.equal(new Set(ofKind('sentence').map(({ stimulus }) => stimulus)).size, 39);
  const pairs = ofKind('preference');
  assert.equal(new Set(pairs.map(({ stimulus }) => stimulus)).size, 6);
  for (const { stimulus = '', response, condition, value } of pairs) {
    assert.equal(response, stimulus.split(' ')[0]);
    assert.equal(value, Number(response === condition));
  }
  assert.deepEqual(
    ofKind('rating')
      .map(({ condition }) => condition)
      .sort(),
    ['bare', 'clipped-anchor', 'half', 'low-pass-anchor', 'own'],
  );
  assert.deepEqual(
    ofKind('headphone-check').map(({ repeat, value }) => [repeat, value]),
    [[2, 0]],
  );
});

test('whatever is chosen, nothing passes the cap, and no one with a loss gets the simulator', () => {
  for (const ears of ['normal', 'N3', 'N7', 'S2', 'one-deaf-ear']) {
    const { sounds, ofKind } = taken(0, ears);
    const speechGainDb = ({ fitting }: Sound, side: 'left' | 'right') =>
      fitting ? core.capAround(fitting[side], 80, 0, 0).mostSpeechGainDb : 0;
    const [comfortable = assert.fail()] = sounds;
    for (const sound of sounds) {
      assert.equal(sound.loss, undefined);
      for (const side of ['left', 'right'] as const) {
        assert.ok(speechGainDb(sound, side) < speechGainDb(comfortable, side) + 12.1, ears);
        const { gainsDb = [], compression } = sound.fitting?.[side] ?? {};
        assert.ok(Math.max(...gainsDb, ...(compression?.softGainsDb ?? [])) <= 40);
      }
    }
    assert.ok(ofKind('fitting').some(({ value }) => value === 1));
  }
});

test('a level that is set through an aid that turns sound down caps the unaided sound too', async () => {
  const quiet = { frequenciesHz: [1000], gainsDb: [-25] };
  const level = { type: 'level', fitting: { left: quiet, right: quiet } };
  const steps = STEPS.map((step) => (step.type === 'level' ? level : step));
  const { sounds } = taken(0, 'N3', await studyOf(steps, CONDITIONS));
  assert.ok(sounds.length > 50);
  for (const { material, fitting } of sounds) {
    if (material.kind === 'huggins')
      assert.deepEqual([Math.round(material.levelDbSpl), fitting], [35, undefined]);
    else assert.ok(fitting && core.capAround(fitting.left, 80, 0, 0).mostSpeechGainDb < -25 + 12.1);
  }
});

test('a simulated loss is in everything but the level and the headphone check', async () => {
  const { sounds } = taken(
    0,
    'normal',
    await studyOf(STEPS, { ...CONDITIONS, simulatedLoss: 'N2' }),
  );
  const [level, ...rest] = sounds;
  assert.deepEqual([level?.loss, level?.fitting], [undefined, undefined]);
  for (const { material, loss } of rest)
    assert.deepEqual(loss, material.kind === 'huggins' ? undefined : presetNamed(core, 'N2'));
});

const RATE_HZ = 24000;
const near = (found: number, expected: number, within: number) =>
  assert.ok(Math.abs(found - expected) <= within, `${found} is not ${expected} ± ${within}`);

async function mixed(material: Material, folder = '') {
  const deck = await decksOf(core, folder, RATE_HZ).of(material);
  const { length } = channelAt(deck, 0);
  const { clean, open } = core.mixLoops(deck, mixLevelsFor(core, material), length, RATE_HZ);
  const [speech, both] = [channelAt(clean, 0), channelAt(open, 0)];
  return { speech, both, noise: core.mixed([both, speech], [1, -1]) };
}
const dbSpl = (x: Float32Array) => levelDb(x) + core.pascalsToDbSpl(1);
const triplet = (sounds: string[], digits: number[], snrDb: number): Material => {
  return { kind: 'digits', sounds, digits, snrDb, levelDbSpl: 65, noiseFrom: 0.9 };
};

test('digits have their SNR and overall level, in noise with their spectrum', async () => {
  const all = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
  const sounds = all.map((digit) => `digit-${digit}`);
  for (const snrDb of [-12, 6]) {
    const { speech, noise } = await mixed(triplet(sounds, all, snrDb));
    const [speechDb, noiseDb] = [dbSpl(speech.filter(Boolean)), dbSpl(noise)];
    near(speechDb - noiseDb, snrDb, 0.2);
    near(10 * Math.log10(10 ** (speechDb / 10) + 10 ** (noiseDb / 10)), 65, 0.2);
    const [ofSpeech = [], ofNoise = []] = [speech, noise].map((x) =>
      bandsDb(x, RATE_HZ, [250, 500, 1000, 2000, 4000]),
    );
    const gaps = ofSpeech.map((db, i) => db - (ofNoise[i] ?? NaN));
    near(Math.max(...gaps), Math.min(...gaps), 1);
  }
});

test("the researcher's digits are played in the order asked", async () => {
  const { folder } = studyWith([]);
  const pitches = [400, 800, 1600];
  for (const hz of pitches) await writeWav(join(folder, `${hz}.wav`), tone(hz, 16000, 0.3));
  const sounds = pitches.map((hz) => `own:${hz}.wav`);
  const { speech } = await mixed(triplet(sounds, [2, 0, 1], 0), folder);
  const heard = [1.35, 1.87, 2.39].map((seconds) => {
    const bands = bandsDb(
      speech.slice(seconds * RATE_HZ, (seconds + 0.2) * RATE_HZ),
      RATE_HZ,
      pitches,
    );
    return bands.indexOf(Math.max(...bands));
  });
  assert.deepEqual(heard, [2, 0, 1]);
});

test('the anchors spoil the scene as Huber did', async () => {
  const scene = sceneOf({ ...study, scenes: { dry: { like: 'quiet', noise: 'none' } } }, 'dry');
  const [whole, lowPass, clipped] = await Promise.all(
    ([undefined, 'low-pass', 'clipped'] as const).map(
      async (anchor) => (await mixed({ kind: 'scene', scene, anchor })).both,
    ),
  );
  assert.ok(whole && lowPass && clipped);
  const [before = [], after = []] = [whole, lowPass].map((x) =>
    bandsDb(x, RATE_HZ, [500, 1000, 3500, 5000]),
  );
  near(after[0] ?? NaN, before[0] ?? NaN, 0.1);
  assert.ok((after[3] ?? NaN) < (before[3] ?? NaN) - 45);
  near(core.levelsOf(clipped).peak / core.levelsOf(whole).peak, 0.25, 0.001);
});

test('numerals and accents are scored as words, however they were typed', () => {
  assert.deepEqual(scoreWords('Twelve or forty, not eighteen', '12 or 40 not 18'), {
    right: 5,
    total: 5,
  });
  assert.deepEqual(scoreWords('Le caf\u00e9', 'le cafe\u0301'), { right: 2, total: 2 });
  assert.deepEqual(scoreWords('नमस्ते दुनिया', 'नमस्ते'), { right: 1, total: 2 });
});
