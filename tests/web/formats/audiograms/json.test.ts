import assert from 'node:assert/strict';
import { test } from 'node:test';
import { all, LISTENER, only, refuses, UNHEARD } from './helpers.ts';
import { PARTS } from './samples.ts';

const json = JSON.stringify;

test("Earshot's JSON is sorted, with its gaps as they are", async () => {
  const left = {
    frequenciesHz: [4000, 500, 1000],
    levelsDbHl: [75, 30, 55],
    airBoneGapsDb: [0, 25, 5],
    noResponseHz: [4000],
  };
  assert.deepEqual((await only(json({ version: 1, left, right: LISTENER.right }))).listener, {
    ...UNHEARD,
    left: { ...UNHEARD.left, airBoneGapsDb: [25, 5, 0] },
  });
});

test("faults in Earshot's JSON are named", async () => {
  await refuses(json({ left: LISTENER.left }), /right is missing/);
  await refuses(json({ ...LISTENER, version: 2 }), /newer Earshot/);
  await refuses(json(LISTENER).replace('5,20,', ''), /right needs one level for each/);
  await refuses(json(LISTENER).slice(0, -1), /JSON is not valid/);
  await refuses(`{"frequenciesHz":${'['.repeat(1000)}`, /levels of nesting/);
});

test('Clarity listeners go by id, but never by name', async () => {
  const listener = {
    audiogram_cfs: [500, 1000, 4000],
    audiogram_levels_l: [30, 55, 75],
    audiogram_levels_r: [5, 20, 40],
  };
  assert.deepEqual(await all(json({ L0007: listener, Bloggs: listener })), [
    { label: 'L0007', listener: LISTENER, notes: [] },
    { label: 'Listener 2', listener: LISTENER, notes: [] },
  ]);
  assert.equal((await only(json({ ...listener, name: 'L0008' }))).label, 'L0008');
  await refuses(json({ L1: { ...listener, audiogram_levels_l: [5] } }), /one level for each/);
});

test('FHIR Observations are grouped by patient and day', async () => {
  const entries = (reference: string, day: string, status = 'final') =>
    PARTS.map((each, i) => ({
      resource: {
        resourceType: 'Observation',
        status,
        subject: { reference },
        effectiveDateTime: `${day}T10:0${i}:00Z`,
        ...each,
      },
    }));
  const entry = [
    ...entries('Patient/bloggs', '2020-01-02'),
    ...entries('Patient/doe', '2020-01-02'),
    ...entries('Patient/doe', '2021-01-02'),
    ...entries('Patient/doe', '2022-01-02', 'entered-in-error'),
  ];
  assert.deepEqual(
    (await all(json({ resourceType: 'Bundle', entry }))).map((each) => [each.label, each.listener]),
    [
      ['Listener 2, 2021-01-02', UNHEARD],
      ['Listener 1, 2020-01-02', UNHEARD],
      ['Listener 2, 2020-01-02', UNHEARD],
    ],
  );
});

test('FHIR thresholds may be components of one Observation', async () => {
  const code = { coding: [{ code: '89015-2' }] };
  const panel = json({ resourceType: 'Observation', code, component: PARTS });
  assert.deepEqual((await only(panel)).listener, UNHEARD);
  await refuses(panel.replace('"dB"', '"dB[SPL]"'), /is not dB HL/);
  await refuses(json({ resourceType: 'Patient' }), /no pure-tone thresholds/);
});
