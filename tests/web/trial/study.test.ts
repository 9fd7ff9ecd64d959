import assert from 'node:assert/strict';
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { writeWav } from '../../../web/node/audio/file.ts';
import { loadStudy } from '../../../web/node/trial/study-file.ts';
import { sceneOf } from '../../../web/trial/sound/material.ts';
import { core, tone } from '../support.ts';
import { CONSENT, LEVEL, studyWith, succeeds } from './support.ts';

const load = (steps: object[], more?: object) => loadStudy(core, studyWith(steps, more).path);
const UNAIDED = { conditions: { a: { fitting: 'none' }, b: { fitting: 'generic' } } };
const OWN = { conditions: { a: { fitting: 'wheels' } } };
const asking = (...questions: object[]) => [{ type: 'questionnaire', questions }];

test('a faulty study is refused with the field and the cause', async () => {
  const digits = { type: 'digits', conditions: ['a'] };
  const faults: [RegExp, object[], object?][] = [
    [/version is from a newer Earshot/, [], { version: 2, novelty: true }],
    [/title is missing/, [], { title: undefined }],
    [/titel is not a field/, [], { titel: 'x' }],
    [/steps\.1\.type must be "consent" or .*"mushra"/, [{ type: 'musha' }]],
    [/steps\.3\.repeats must be a number/, [...LEVEL, { type: 'wheels', repeats: '2' }]],
    [
      /steps\.3\.start\.left\.gainsDb\.0 must be from -30 to 80/,
      [...LEVEL, { type: 'wheels', start: { left: { frequenciesHz: [500], gainsDb: [90] } } }],
    ],
    [/steps\.1\.text must be text in quotes or a list/, [{ type: 'instruction', text: 5 }]],
    [/conditions must be an object in/, [], { conditions: [{ fitting: 'none' }] }],
    [/maxGainDb must be from 0 to 60/, [], { maxGainDb: 70 }],
    [/steps\.0 must be consent/, [], { steps: LEVEL }],
    [/steps\.1\.type is consent, which may come only once/, [{ ...CONSENT, id: 'again' }]],
    [/steps\.1 needs a remove-aids step/, [{ type: 'level' }]],
    [/steps\.1 plays sound, so it needs a level step/, [{ type: 'headphones' }]],
    [
      /steps\.3 plays sound/,
      [LEVEL[0] ?? {}, { type: 'level', groups: ['x'] }, digits],
      { ...UNAIDED, groups: ['x', 'y'] },
    ],
    [/steps\.4\.id is "wheels" again/, [...LEVEL, { type: 'wheels' }, { type: 'wheels' }]],
    [
      /steps\.3\.start is nal-r, which needs an audiogram step/,
      [...LEVEL, { type: 'wheels', start: 'nal-r' }],
    ],
    [
      /steps\.3\.scene names "pub", which is not one of quiet/,
      [...LEVEL, { type: 'wheels', scene: 'pub' }],
    ],
    [
      /steps\.3\.conditions names "constructor"/,
      [...LEVEL, { ...digits, conditions: ['constructor'] }],
      UNAIDED,
    ],
    [
      /conditions\.a\.fitting is wheels, which does not always come before steps\.3\.steps\.1/,
      [...LEVEL, { type: 'block', steps: [{ type: 'wheels' }, digits] }],
      OWN,
    ],
    [
      /steps\.3\.count makes the study need 42 of these sentences, and there are 40/,
      [...LEVEL, { type: 'sentences', conditions: ['a', 'b'], count: 21 }],
      UNAIDED,
    ],
    [
      /scenes\.din\.snrDb makes the scene 95 dB SPL/,
      [],
      { scenes: { din: { like: 'cafe', snrDb: -30 } } },
    ],
    [
      /scenes\.x\.speechFile must be a path inside/,
      [],
      { scenes: { x: { speechFile: '../talk.wav' } } },
    ],
    [
      /scenes\.quiet\.speechFile: Cannot read .*talk\.wav: no such file/,
      LEVEL,
      { scenes: { quiet: { speechFile: 'talk.wav' } } },
    ],
    [
      /steps\.2\.scene must be at least 62 dB SPL/,
      LEVEL,
      { scenes: { quiet: { levelDbSpl: 45 } } },
    ],
    [/simulatedLoss names "N9"/, [], { simulatedLoss: 'N9' }],
    [/labels names "plya"/, [], { labels: { plya: 'Spielen' } }],
    [/completion\.url must start with https/, [], { completion: { url: 'javascript:alert(1)' } }],
    [/completion\.code is needed for Prolific/, [], { completion: { prolific: true } }],
    [
      /questions\.0\.max must be above min/,
      asking({ id: 'q', type: 'scale', text: '?', min: 5, max: 1 }),
    ],
    [
      /questions\.0\.showIf\.question must be an earlier choice/,
      asking({ id: 'q', type: 'text', text: '?', showIf: { question: 'q', is: ['x'] } }),
    ],
  ];
  for (const [message, steps, more] of faults) await assert.rejects(load(steps, more), { message });
});

test('a study saved by Windows is the same study, or is refused for its encoding', async () => {
  const { path } = studyWith([], { title: 'Écoute' });
  const text = JSON.stringify(JSON.parse(readFileSync(path, 'utf8')), null, 2);
  const digestOf = async (content: string | Buffer) => {
    writeFileSync(path, content);
    return (await loadStudy(core, path)).published.digest;
  };
  assert.equal(await digestOf(`\ufeff${text.replaceAll('\n', '\r\n')}`), await digestOf(text));
  for (const bytes of [Buffer.from(`\ufeff${text}`, 'utf16le'), Buffer.from(text, 'latin1')])
    await assert.rejects(digestOf(bytes), /not UTF-8/);
  await assert.rejects(digestOf('{\n"title": "x",\n}'), /on line 3$/);
  for (const version of ['"1"', '{"toString": 1}'])
    await assert.rejects(digestOf(`{"version": ${version}}`), /version must be the number 1/);
  await assert.rejects(digestOf('['.repeat(1000)), /levels of nesting/);
  await assert.rejects(digestOf(' '.repeat(3e6)), /limit of 2 MB/);
});

test('a field that is given twice is refused, but not the same name in another object', async () => {
  const { path } = studyWith([{ type: 'instruction', title: '"title": {', text: '}\\' }]);
  await loadStudy(core, path);
  writeFileSync(path, readFileSync(path, 'utf8').replace(/}$/, ',\n"title" : "Again"}'));
  await assert.rejects(loadStudy(core, path), /"title" is given again on line 2$/);
});

test('a scene with a shipped name is that scene with its changes', async () => {
  const scenes = {
    cafe: { snrDb: 0 },
    street: { like: 'booth' },
    mine: {},
    music: { file: 'a.wav' },
  };
  const { study } = (await load([], { scenes })).published;
  const found = Object.keys(scenes).map((name) => {
    const { scene, noise, snrDb } = sceneOf(study, name).settings;
    return `${scene} ${noise} ${snrDb}`;
  });
  assert.deepEqual(found, ['cafe cafe 0', 'booth steady 5', 'quiet room 27', 'quiet room 27']);
});

test("the researcher's sounds are checked, and are part of what the study is", async () => {
  const { path, folder } = studyWith(LEVEL, { scenes: { quiet: { speechFile: 'talk.wav' } } });
  const sound = join(folder, 'talk.wav');
  const digestWith = async (hz: number, seconds = 1, rms = 0.1) => {
    await writeWav(sound, tone(hz, 16000, seconds, rms));
    return (await loadStudy(core, path)).published.digest;
  };
  assert.notEqual(await digestWith(500), await digestWith(600));
  await assert.rejects(digestWith(500, 1, 0), /is silent/);
  await assert.rejects(digestWith(500, 61), /to 60 s/);
  await digestWith(500);
  // The same bytes, as half as many samples of twice the size.
  const wide = readFileSync(sound);
  wide.writeUInt16LE(8, 32);
  wide.writeUInt16LE(64, 34);
  writeFileSync(sound, wide);
  await assert.rejects(loadStudy(core, path), /has 64-bit samples/);
  copyFileSync('tests/fixtures/audio/vorbis.ogg', sound);
  await assert.rejects(loadStudy(core, path), /is Ogg/);
});

test('Prolific gets its code, and changing the code leaves the study the same', async () => {
  const [plain, prolific] = [
    await load([]),
    await load([], { completion: { code: 'A&B', prolific: true } }),
  ];
  assert.equal(prolific.completion.url, 'https://app.prolific.com/submissions/complete?cc=A%26B');
  assert.equal(prolific.published.digest, plain.published.digest);
});

test('the published schema is the one that Earshot reads by', async () => {
  const schema = JSON.parse(await succeeds('trial', 'schema')) as { required: string[] };
  assert.deepEqual(schema.required, ['title', 'steps']);
  assert.deepEqual(JSON.parse(readFileSync('docs/study.schema.json', 'utf8')), schema);
});
