import assert from 'node:assert/strict';
import { test } from 'node:test';
import { readExport } from '../../../../web/formats/audiograms/apple-health.ts';
import { all, labels, LISTENER, only, refuses, UNHEARD, zip } from './helpers.ts';
import { tags, appleAudiogram, apple, point, curve, noah, RIGHT, LEFT } from './samples.ts';

test('Apple Health gives each audiogram, newest first', async () => {
  const extra = '<SensitivityPoint frequencyValue="6000" rightEarValue="41.25"/>';
  const [newer, older] = await all(
    apple(appleAudiogram('2021-02-03') + appleAudiogram('2024-05-06', extra)),
  );
  assert.deepEqual([newer?.label, older?.label], ['2024-05-06', '2021-02-03']);
  assert.deepEqual(newer?.listener.right.levelsDbHl, [5, 20, 40, 41.25]);
  assert.deepEqual(older?.listener, UNHEARD);
});

test('Apple Health is read wherever the stream is cut into pieces', async () => {
  const xml = apple(`${appleAudiogram('2021-02-03')}<Record/>${appleAudiogram('2022-02-03')}`);
  async function* pieces(size: number) {
    for (let i = 0; i < xml.length; i += size) yield await Promise.resolve(xml.slice(i, i + size));
  }
  const whole = await readExport(pieces(xml.length));
  for (let size = 1; size < 40; size++) assert.deepEqual(await readExport(pieces(size)), whole);
});

test('faults in other Apple Health records do not matter', async () => {
  const xml = apple(`<Workout a="1" a="2" b="\v"/>${appleAudiogram('2021-02-03')}`);
  assert.deepEqual((await only(xml)).listener, UNHEARD);
  await refuses(xml.slice(0, -30), /cut short/);
  await refuses(apple('<Record/>'), /holds no audiogram/);
});

test('an Apple Health ZIP is read whatever its XML is called', async () => {
  const file = await zip({
    'export/cda.xml': `<ClinicalDocument>${'<entry/>'.repeat(200_000)}`,
    'export/routes/a.gpx': '<gpx/>',
    'export/导出.xml': apple('<Record/>'.repeat(200_000) + appleAudiogram('2021-02-03')),
  });
  assert.deepEqual((await only(file)).listener, UNHEARD);
});

test('Noah gives only unaided thresholds of single ears', async () => {
  const { listener, notes } = await only(
    noah(
      RIGHT + point(8000, 0, { TonePointStatus: 'DidNotTest' }),
      LEFT + point(8000, 0, { TonePointStatus: 'CouldNotTest' }),
      curve('AirConductorLeft', point(500, 0), { HearingInstrument_1_Condition: 'Aided1' }),
      curve('FreeFieldLeft', point(500, 0)),
      curve('BoneConductorBinaural', point(500, 0)),
    ),
  );
  assert.deepEqual(listener, UNHEARD);
  assert.match(notes.join(), /could not be measured.*hearing aid.*loudspeaker/);
});

test('Noah masking, bone conduction and retests are used', async () => {
  const { listener } = await only(
    noah(
      RIGHT,
      LEFT,
      curve('AirConductorRight', point(1000, 15)),
      curve('AirConductorLeft', point(500, 45, { MaskingLevel: 50 })),
      curve('BoneConductorLeft', point(500, 5) + point(1000, 55), {
        MaskingSignalOutput: 'AirConductorRight',
      }),
    ),
  );
  assert.deepEqual(listener.right.levelsDbHl, [5, 15, 40]);
  assert.deepEqual(listener.left.levelsDbHl, [45, 55, 75]);
  assert.deepEqual(listener.left.airBoneGapsDb, [40, 0, 0]);
});

test('a Noah export lists patients by number and date', async () => {
  const patient = (number: string, date: string) =>
    tags({
      'pt:Patient': tags({
        'pt:Patient': tags({
          'pt:LastName': 'Bloggs',
          'pt:NOAHPatientNumber': number,
          'pt:Actions': tags({
            'pt:Action': tags({ 'pt:ActionDate': date, 'pt:PublicData': noah(RIGHT, LEFT) }),
          }),
        }),
      }),
    });
  const patients =
    patient('0000042', '2020-01-02T09:00:00') + patient('19610708-1234', '2022-03-04');
  assert.deepEqual(await labels(tags({ 'pt:NOAH_Patients_Export': patients })), [
    'Listener 2, 2022-03-04',
    '0000042, 2020-01-02',
  ]);
});

test('Interacoustics gives unaided thresholds, masked where there are any', async () => {
  const NONE = -2147483648;
  const at = (Frequency: number, IntensityUT: number, StatusUT = 'Heard', IntensityMT = NONE) =>
    tags({ TonePoint: tags({ Frequency, IntensityUT, StatusUT, IntensityMT }) });
  const tone = (Earside: string, points: string, more = {}) =>
    tags({ Tone: tags({ Earside, ConductionTypes: 'AC', ...more }) + points });
  const Data =
    tone('Right', at(500, 5) + at(1000, 20) + at(2000, NONE, 'Undefined') + at(4000, 40)) +
    tone('Left', at(500, 30) + at(1000, 45, 'Heard', 55) + at(4000, 75, 'NotHeard'), {
      ConductionTypes: 'IP',
    }) +
    tone('Right', at(2000, 95), { Measurementtype: 'UCL' }) +
    tone('Right', at(500, 0), { THCondidtion: 'Aided' });
  const Session = tags({ Created: '2023-04-05T10:00:00', Test: tags({ TestName: 'Tone', Data }) });
  const { label, listener } = await only(`\uFEFF${tags({ SaData: tags({ Session }) })}`);
  assert.deepEqual([label, listener], ['2023-04-05', { ...LISTENER, left: UNHEARD.left }]);
});

test('damaged, nested and self-expanding XML is refused', async () => {
  await refuses(noah(RIGHT, LEFT).slice(0, -40), /damaged or cut short/);
  await refuses(noah(RIGHT, LEFT).replace('>55<', '>lots<'), /1000 Hz "lots" is not a number/);
  await refuses(`<SaData>${'<a>'.repeat(1000)}`, /64 levels of nesting/);
  await refuses('<!DOCTYPE SaData [<!ENTITY a "aaaa">]><SaData>&a;</SaData>', /undefined entity/);
  await refuses(`<SaData a="${'a'.repeat(30e6)}`, /20 MB for one XML value/);
});
