// Everything that Earshot parses itself. What a reader accepts must also work in the next step.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { test } from 'node:test';
import { deflateSync } from 'node:zlib';
import * as v from 'valibot';
import { readAudiograms } from '../../../web/formats/audiograms/read.ts';
import { readFitting } from '../../../web/formats/fitting-file.ts';
import { fittingSchema } from '../../../web/formats/fitting.ts';
import { formatGainTable } from '../../../web/formats/gain-table.ts';
import { fromFragment, toFragment } from '../../../web/formats/link.ts';
import { listenerSchema } from '../../../web/formats/listener.ts';
import { readRecords } from '../../../web/formats/records.ts';
import { DEFAULT_SETTINGS } from '../../../web/formats/settings.ts';
import { readResults } from '../../../web/formats/trial/result.ts';
import { readStudy } from '../../../web/formats/trial/study.ts';
import { readAudio } from '../../../web/node/audio/file.ts';
import { loadOnnxRuntime } from '../../../web/node/onnx-runtime.ts';
import { reportOf } from '../../../web/node/trial/report.ts';
import { Network } from '../../../web/runtime/denoising/network.ts';
import { designOf, engineSettingsOf } from '../../../web/runtime/engine-settings.ts';
import { hearingOf } from '../../../web/runtime/hearing.ts';
import { prescribe } from '../../../web/runtime/tables.ts';
import { Summariser } from '../../../web/trial/analysis/summary.ts';
import { TABLE_NAMES } from '../../../web/trial/analysis/table-names.ts';
import { csvOf } from '../../../web/trial/analysis/tables.ts';
import { checkStudy } from '../../../web/trial/procedure/check.ts';
import { Run } from '../../../web/trial/procedure/run.ts';
import { soundsOf } from '../../../web/trial/sound/inventory.ts';
import { LISTENER, UNHEARD, zip } from '../formats/audiograms/helpers.ts';
import * as samples from '../formats/audiograms/samples.ts';
import { waveformModel } from '../onnx.ts';
import { core } from '../support.ts';
import { studyWith } from '../trial/support.ts';
import { damagedBytes, damagedJson, damagedText, survives } from './damage.ts';

const blob = (content: string | Buffer) =>
  new Blob([typeof content === 'string' ? content : new Uint8Array(content)]);
const bytesOf = async (file: Promise<Blob>) => Buffer.from(await (await file).arrayBuffer());
const jsonIn = (path: string) => JSON.parse(readFileSync(path, 'utf8')) as unknown;
const bothWays = (value: unknown) => [damagedJson(value), damagedText(JSON.stringify(value))];
const FITTING = {
  ...prescribe(core, 'camfit', LISTENER),
  lowering: { kind: 'compression', cutoffHz: 2000, ratio: 2 },
} as const;

test('a damaged link gives settings that can be played', async () => {
  const names = { presets: core.presetNames(), prescriptions: core.prescriptionNames() };
  const packed = (key: string) => (json: string) =>
    `v=1&mode=aided&${key}=~${deflateSync(json).toString('base64url')}&end`;
  const links = [
    damagedText(await toFragment({ ...DEFAULT_SETTINGS, mode: 'aided', listener: UNHEARD })),
    damagedJson(UNHEARD).map(packed('listener')),
    damagedJson({ origin: 'edited', gains: FITTING }).map(packed('fittingA')),
  ];
  await survives(links, 100, async (link) => {
    const { settings } = await fromFragment(link, names);
    designOf(core, hearingOf(core, settings), 16000);
    const { levels } = engineSettingsOf(core, settings, { kind: 'scene' }, 0);
    assert.ok(isFinite(levels.talkerDbSpl + levels.noiseDbSpl));
  });
});

test('a damaged audiogram file gives valid listeners, or is refused', async () => {
  const apple = samples.apple(samples.appleAudiogram('2021-02-03'));
  const tone = (Earside: string) =>
    samples.tags({
      Tone: samples.tags({
        Earside,
        ConductionTypes: 'AC',
        TonePoint: samples.tags({ Frequency: 500, IntensityUT: 20, StatusUT: 'Heard' }),
      }),
    });
  const Test = samples.tags({ TestName: 'Tone', Data: tone('Left') + tone('Right') });
  const observation = {
    resourceType: 'Observation',
    effectiveDateTime: '2020-01-02',
    subject: { reference: 'Patient/1' },
    code: { coding: [{ code: '89015-2' }] },
    component: samples.PARTS,
  };
  const texts = [
    apple,
    samples.noah(
      samples.RIGHT,
      samples.LEFT,
      samples.curve('BoneConductorLeft', samples.point(500, 5)),
    ),
    samples.tags({
      SaData: samples.tags({ Session: samples.tags({ Created: '2023-04-05', Test }) }),
    }),
    'Date,Ear,500,1k,4000\n2020-01-05,Left,30,55,75 NR\n2020-01-05,Right,5,20,40\n2020-01-05,Left bone,5,5,5',
    'ID;Ear;Frequency;Threshold;Masked\n7;L;500;30,5;yes\n7;R;500;5;no\n7;R;1 kHz;>90;no',
    'Hz Right Left\n500 5 30\n1000 20 55',
    'SEQN,AUXU1K1R,AUXU500R,AUXU1K2R,AUXU1K1L,AUXU500L\n71,10,5,15,888,666',
  ];
  const values = [
    UNHEARD,
    {
      L1: { audiogram_cfs: [500, 1000], audiogram_levels_l: [30, 55], audiogram_levels_r: [5, 20] },
    },
    { resourceType: 'Bundle', entry: [{ resource: observation }] },
  ];
  for (const good of [...texts, ...values.map((value) => JSON.stringify(value))])
    await readAudiograms(blob(good));
  const archives = await Promise.all(
    [zip({ 'export.xml': apple }), samples.workbook({ A: samples.TABLE })].map(bytesOf),
  );
  const files = [
    ...texts.map(damagedText),
    ...values.flatMap(bothWays),
    ...archives.map(damagedBytes),
  ];
  await survives<string | Buffer>(files, 600, async (file) => {
    for (const { listener } of await readAudiograms(blob(file))) v.parse(listenerSchema, listener);
  });
});

test('a damaged fitting or gain table gives a valid fitting, or is refused', () =>
  survives(
    [
      ...bothWays(FITTING),
      damagedText(formatGainTable(FITTING)),
      damagedText('Hz;Left;Right\n500;5;4,5\n1 kHz;10 dB;12'),
    ],
    400,
    async (file) => v.parse(fittingSchema, await readFitting(blob(file))),
  ));

test('a damaged manifest gives rows, or is refused', () =>
  survives(
    [
      damagedText('file,score\n"a b.wav",0.5\nc.wav,NA'),
      damagedText('{"file":"a"}\n{"score":1}'),
      ...bothWays([{ file: 'a.wav', score: 1 }]),
    ],
    300,
    async (file) => {
      for (const row of (await readRecords(blob(file), ['file'])).rows) row.number('score');
    },
  ));

const STUDY = 'tests/fixtures/trial/study-1.json';

test('a damaged study can be started, or is refused', () => {
  const paths = [
    STUDY,
    ...readdirSync('web/trial/studies').map((name) => `web/trial/studies/${name}`),
  ];
  return survives(paths.map(jsonIn).flatMap(bothWays), 400, async (file) => {
    const study = await readStudy(blob(file));
    checkStudy(core, study);
    assert.ok(
      soundsOf(core, study).every(
        (name) => typeof name === 'string' && !name.includes('undefined'),
      ),
    );
    new Run(core, study).answer(true);
  });
});

test('a damaged result is refused, or leaves the researcher’s summary and tables working', async () => {
  const study = await readStudy(blob(readFileSync(STUDY)));
  await survives(bothWays(jsonIn('tests/fixtures/trial/result-1.json')), 400, async (file) => {
    const runs = (await readResults(blob(file))).map((result) => ({ ...result, duplicate: false }));
    const summariser = new Summariser(study, []);
    for (const run of runs) summariser.add(run);
    reportOf(summariser.summary(0));
    for (const table of TABLE_NAMES)
      for await (const text of csvOf(table, study, Readable.from(runs)))
        assert.equal(typeof text, 'string');
  });
});

test('a damaged model runs by its contract, or is refused', async () => {
  const ort = await loadOnnxRuntime();
  const stated = damagedJson({ rate: '16000', hop: '80', delay: '0' }).map((json) =>
    waveformModel({
      metadata: Object.fromEntries(
        Object.entries(Object(JSON.parse(json || '{}')) as object).map(([key, value]) => [
          key,
          typeof value === 'string' ? value : JSON.stringify(value),
        ]),
      ),
    }),
  );
  await survives<Buffer>([damagedBytes(waveformModel()), stated], 150, async (model) => {
    const network = await Network.load(ort, model, 'wasm');
    await network
      .stream()(new Float32Array(network.hopSize))
      .finally(() => network.release());
  });
});

test('a damaged sound file gives sound, or is refused', () => {
  const path = join(studyWith([]).folder, 'sound');
  const folder = 'tests/fixtures/audio';
  const sounds = readdirSync(folder).filter((name) => /\.(wav|flac|mp3|ogg|opus)$/.test(name));
  return survives(
    sounds.map((name) => damagedBytes(readFileSync(join(folder, name)))),
    200,
    async (bytes) => {
      writeFileSync(path, bytes);
      const { channels, rateHz } = await readAudio(path);
      assert.ok(rateHz > 0 && new Set(channels.map(({ length }) => length)).size === 1);
    },
  );
});
