import assert from 'node:assert/strict';
import { test } from 'node:test';
import Papa from 'papaparse';
import { score } from '../../../web/node/api.ts';
import { core, left, shipped, speech } from '../support.ts';
import { workspace } from './workspace.ts';

const { run, put, write, read } = workspace();
const talk = await speech(16000, 2);
const [cafe = new Float32Array()] = await shipped('cafe', 16000);
const noisy = (gain: number) => ({
  ...talk,
  channels: [core.mixed([left(talk), cafe.slice(0, left(talk).length)], [1, gain])],
});
const rowsOf = (csv: string) =>
  Papa.parse<Record<string, string>>(csv, { header: true, skipEmptyLines: true }).data;
const near = (cell: string | undefined, value: number | undefined) =>
  assert.ok(Math.abs(Number(cell) - (value ?? NaN)) < 1e-6, `${cell} is not ${value}`);

for (const [i, name] of ['a', 'deep/b', '=c'].entries()) {
  await put(`clean/${name}.wav`, talk);
  await put(`heard/${name}.wav`, noisy(i + 1));
}

test('two folders give the values of `score`, and a bad or lone file stops nothing', () => {
  write('mixed/bad.wav', 'not a sound');
  write('mixed/lone.wav', '');
  write('clean/bad.wav', '');
  const { status, stdout, stderr } = run(
    'batch heard --reference clean --metric stoi,csii --jobs 2',
  );
  assert.equal(status, 0, stderr);
  const rows = rowsOf(stdout);
  assert.deepEqual(
    rows.map(({ signal }) => signal),
    ["'=c", 'a', 'deep/b'],
  );
  const expected = score(noisy(2), { reference: talk, metrics: ['stoi', 'csii'] });
  for (const [name, value] of Object.entries(expected)) near(rows[2]?.[name], value);

  const bad = run('batch mixed --reference clean');
  assert.equal(bad.status, 1);
  assert.deepEqual(
    rowsOf(bad.stdout).map(({ haspi, error }) => [
      haspi,
      /not audio|no reference/.exec(error ?? '')?.[0],
    ]),
    [
      ['', 'not audio'],
      ['', 'no reference'],
    ],
  );
});

test('a manifest gives each sound its listener and level, however a spreadsheet saved it', () => {
  write('lists/ears.csv', 'Hz,Right,Left\n500,30,30\n4000,60,60\n');
  write(
    'lists/manifest.csv',
    '\ufeffMy study;;;;\r\nSignal;File;Reference;Listener;Full scale\r\n' +
      'one;../heard/a.wav;../clean/a.wav;N3;90,5\r\n;;;;\r\n' +
      'two;..\\heard\\a.wav;../clean/a.wav;ears.csv;\r\n' +
      'lost;../heard/a.wav;../clean/a.wav;N9;\r\n' +
      'alone;../heard/a.wav;;;\r\n',
  );
  const [one, two, lost, alone] = rowsOf(run('batch lists/manifest.csv --metric sii').stdout);
  const common = { reference: talk, metrics: ['sii'] };
  const ear = { frequenciesHz: [500, 4000], levelsDbHl: [30, 60] };
  near(one?.sii, score(noisy(1), { ...common, listener: 'N3', fullScaleDbSpl: 90.5 }).sii);
  near(two?.sii, score(noisy(1), { ...common, listener: { left: ear, right: ear } }).sii);
  assert.match(lost?.error ?? '', /neither a file nor a preset/);
  assert.match(alone?.error ?? '', /needs the clean speech/);
});

test('shards make up the whole, and a run resumes with only what is missing or has changed', async () => {
  const line = 'batch heard --reference clean --metric estoi --jobs 1';
  assert.match(run(`${line} --out parts.csv --shard 1/2`).stderr, /Scored 2, already done 0/);
  assert.match(run(`${line} --out parts.csv --shard 2/2`).stderr, /Scored 1, already done 0/);
  const whole = read('parts.csv');
  write('parts.csv', whole.slice(0, -20));
  assert.match(run(`${line} --out parts.csv`).stderr, /Scored 1, already done 2/);
  assert.equal(read('parts.csv'), whole);

  await put('heard/a.wav', talk);
  assert.match(run(`${line} --out parts.csv`).stderr, /Scored 1, already done 2/);
  near(rowsOf(read('parts.csv')).find(({ signal }) => signal === 'a')?.estoi, 1);
  assert.match(run(`${line} --out parts.csv --listener N2`).stderr, /Scored 3, already done 0/);

  const before = read('parts.csv');
  assert.match(run('batch heard --metric srmr --out parts.csv').stderr, /parts\.csv exists/);
  assert.equal(read('parts.csv'), before);
});

test("the Clarity challenges' names find their references and listeners", async () => {
  const [hz, levels] = [
    [250, 500, 1000, 2000, 3000, 4000, 6000, 8000],
    [20, 20, 25, 35, 40, 45, 50, 55],
  ];
  const ear = { frequenciesHz: hz, levelsDbHl: levels };
  const { haspi } = score(noisy(1), {
    reference: talk,
    listener: { left: ear, right: ear },
    fullScaleDbSpl: 100,
  });
  const listener = { audiogram_cfs: hz, audiogram_levels_l: levels, audiogram_levels_r: levels };
  write('listeners.json', JSON.stringify({ L0200: { ...listener, name: 'L0200' } }));
  write('listeners.csv', 'listener_id,severity\nL0200,Moderate\n');
  await put('scenes/S08510_target_anechoic.wav', talk);
  await put('scenes/CEC2_S08510_ref.wav', talk);
  await put('outputs/S08510_L0200_E001.wav', noisy(1));
  await put('outputs/CEC2_E001_S08510_L0200.wav', noisy(1));
  await put('outputs/S08510_L0999_E001.wav', noisy(1));
  for (const file of ['listeners.json', 'listeners.csv']) {
    const rows = rowsOf(run(`batch outputs --reference scenes --listeners ${file}`).stdout);
    near(rows[0]?.haspi, haspi);
    near(rows[1]?.haspi, haspi);
    assert.match(rows[2]?.error ?? '', /no listener L0999/);
  }
});

test('a faulty list is refused whole, with its cause', () => {
  for (const [content, cause] of [
    ['name,reference\na,b\n', /no column named file/],
    ['file,level\nheard/a.wav,loud\n', /Row 2 has "loud" as level/],
    ['file\nheard/a.wav\nheard/a.wav\n', /both named "heard\/a"/],
    [Buffer.from('\ufefffile\nheard/a.wav\n', 'utf16le'), /UTF-16/],
  ] as const) {
    write('faulty.csv', content);
    const { status, stdout, stderr } = run('batch faulty.csv --metric srmr');
    assert.deepEqual([status, stdout], [1, '']);
    assert.match(stderr, cause);
  }
});
