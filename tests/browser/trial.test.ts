// These mostly wait for sound to play, so they run side by side.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, describe, test } from 'node:test';
import { BlobReader, type FileEntry, TextWriter, ZipReader } from '@zip.js/zip.js';
import type { Page } from 'playwright-core';
import type { Fitting } from '../../web/formats/fitting.ts';
import { writeWav } from '../../web/node/audio/file.ts';
import { left, levelDb, tone } from '../web/support.ts';
import { CODE, exported, LEVEL, parsed, serve, studyWith, succeeds } from '../web/trial/support.ts';
import { serveJatos } from './jatos.ts';
import { assertAccessible, button, launch, record, until } from './support.ts';
import {
  keys,
  openStudy,
  press,
  setLevel,
  shows,
  toneStudy,
  typeInto,
  wheel,
} from './trial-support.ts';

const browser = await launch();
after(() => browser.close());

const MARKUP = '=<img src=x onerror=alert(1)>, "so"';
const remark = (id: string) => {
  return {
    type: 'questionnaire',
    id,
    title: id,
    questions: [{ id, type: 'text', text: `Say ${id}` }],
  };
};

async function say(page: Page, id: string, text: string): Promise<void> {
  await typeInto(page.getByRole('textbox', { name: `Say ${id}` }), text);
  await press(page, 'Continue');
}

async function typeAudiogram(page: Page): Promise<void> {
  await typeInto(
    page.getByRole('textbox', { name: /Paste/ }),
    'Hz,Right,Left\n500,30,35\n4000,50,55',
  );
  await press(page, 'Use pasted table');
  await press(page, 'Yes, continue');
}

const responses = async (data: string, kind = 'question') =>
  (await exported(data)).filter((row) => row.kind === kind).map(({ response }) => response);

/** Finds the noise in which the ears differ, from the sound itself. */
async function noiseWithTone(page: Page): Promise<number> {
  const found = await until(
    page,
    `(() => {
    const [left, right] = window.recorded;
    const start = left.findIndex((x) => Math.abs(x) > 1e-3), rate = window.audio.sampleRate;
    if (start < 0 || left.length < start + 4.1 * rate) return;
    window.recorded = [[], []];
    return [0, 1, 2].map((noise) => {
      const from = start + Math.round(1.5 * rate * noise);
      return left.slice(from, from + 0.9 * rate).some((x, i) => Math.abs(x - right[from + i]) > 1e-4);
    });
  })()`,
  );
  const differ = found as boolean[];
  assert.equal(differ.filter(Boolean).length, 1);
  return 1 + differ.indexOf(true);
}

async function everyKindOfStep() {
  const files = Array.from({ length: 10 }, (_, digit) => `${digit}.wav`);
  const questions = [
    { id: 'owns', type: 'choice', text: 'Own aids?', options: ['Yes', 'No'] },
    { id: 'years', type: 'number', text: 'Years?', showIf: { question: 'owns', is: ['Yes'] } },
    { id: 'why', type: 'text', text: 'Why not?', showIf: { question: 'owns', is: ['No'] } },
    {
      id: 'where',
      type: 'choice',
      text: 'Where?',
      options: ['Home', 'Work', 'Out'],
      multiple: true,
    },
    {
      id: 'ease',
      type: 'scale',
      text: 'Ease?',
      min: 0,
      max: 10,
      minLabel: 'None',
      notApplicable: 'Does not apply',
    },
    { id: 'more', type: 'text', text: 'More?', optional: true },
  ];
  const study = studyWith(
    [
      { type: 'instruction', text: MARKUP },
      { type: 'questionnaire', questions },
      { type: 'audiogram' },
      ...LEVEL,
      { type: 'headphones' },
      { type: 'goldilocks', start: 'dhasp' },
      { type: 'wheels', start: 'nal-r' },
      { type: 'paired-comparison', comparisons: 2 },
      { type: 'digits', conditions: ['own'], triplets: 5, practice: 0, startSnrDb: 20, files },
      { type: 'sentences', conditions: ['own'], count: 1 },
      { type: 'preference', conditions: ['own', 'rule'] },
      { type: 'mushra', reference: 'rule', conditions: ['own'] },
    ],
    { conditions: { own: { fitting: 'wheels' }, rule: { fitting: 'nal-r', denoiser: 'wiener' } } },
  );
  for (const [digit, file] of files.entries())
    await writeWav(join(study.folder, file), tone(500 + 100 * digit, 16000, 0.1));
  return study;
}

describe('a trial', { concurrency: 2 }, () => {
  test('every kind of step is done by keyboard, with a reload at each and a server restart', async () => {
    const study = await everyKindOfStep();
    let server = await serve(study);
    const { page, close } = await openStudy(browser, `${server.url}?PROLIFIC_PID=abc123`, {
      record: true,
      viewport: { width: 360, height: 740 },
    });
    const requests = new Set<string>();
    page.on('request', (request) => requests.add(new URL(request.url()).origin));
    let levelSet = false;
    const arrive = async (heading: string, step: number) => {
      const there = async () => {
        await shows(page, `Step ${step} of 14`);
        await page.getByRole('heading', { name: heading }).waitFor();
      };
      await there();
      await page.reload();
      if (levelSet) {
        await shows(page, 'Welcome back');
        await press(page, 'Continue');
      }
      await there();
    };
    const accessible = (where: string) => assertAccessible(page, where);
    const choose = async (choice: string, first: boolean) => {
      if (first) await press(page, 'Listen to A');
      await press(page, 'Listen to B');
      await press(page, choice);
    };

    await shows(page, 'May we?');
    await accessible('consent');
    await press(page, 'I agree to take part');
    await arrive('Please read', 2);
    await shows(page, MARKUP);
    await press(page, 'Continue');

    await arrive('Some questions', 3);
    await press(page, 'Continue');
    await shows(page, 'Please answer this question.');
    await keys(page.getByRole('radio', { name: 'Yes' }), 'Space');
    await typeInto(page.getByRole('spinbutton', { name: 'Years?' }), '7');
    for (const name of ['Home', 'Out']) await keys(page.getByRole('checkbox', { name }), 'Space');
    await keys(page.getByRole('radio', { name: '0', exact: true }), 'ArrowRight', 'ArrowRight');
    await typeInto(page.getByRole('textbox', { name: 'More?' }), MARKUP);
    await accessible('questions');
    await press(page, 'Continue');

    await arrive('Your audiogram', 4);
    await accessible('audiogram');
    await typeAudiogram(page);
    await arrive('Take out your hearing aids', 5);
    await press(page, 'I have taken them out');
    await arrive('Set a comfortable level', 6);
    await press(page, 'This is comfortable');
    await shows(page, 'Please listen first.');
    await press(page, 'Play');
    await keys(wheel(page, 'Fine adjustment'), 'ArrowRight');
    await accessible('level');
    await press(page, 'This is comfortable');
    levelSet = true;

    await arrive('Headphone check', 7);
    await accessible('headphones');
    await server.stop();
    await press(page, 'Play');
    for (let trial = 1; trial <= 6; trial++) {
      await shows(page, `${trial} of 6`);
      await press(page, `Noise ${await noiseWithTone(page)}`);
      if (trial !== 3) continue;
      await shows(page, 'cannot be reached');
      server = await serve(study, { port: server.port });
    }

    await arrive('Adjust the hearing aid', 8);
    for (const [i, name] of ['Loudness', 'Fullness', 'Crispness', 'Loudness'].entries()) {
      await shows(page, `${i + 1} of 4`);
      await keys(wheel(page, name), name === 'Crispness' ? 'ArrowUp' : 'ArrowDown');
      if (i === 3) await accessible('controls');
      await press(page, 'This is just right');
    }
    await shows(page, 'Step 9 of 14');
    await keys(wheel(page, 'Tone'), 'ArrowUp', 'ArrowUp');
    await shows(page, 'All answers are saved.');
    await arrive('Adjust the hearing aid', 9);
    await press(page, 'Brighter');
    await press(page, 'This is just right');

    await arrive('Which do you prefer?', 10);
    await press(page, 'I prefer A');
    await shows(page, 'Please listen to each sound first.');
    await accessible('pair');
    await choose('I prefer B', true);
    await shows(page, '2 of 2');
    await choose('No preference', false);

    await arrive('Digits in noise', 11);
    await accessible('digits');
    await press(page, 'Play');
    for (let trial = 1; trial <= 5; trial++) {
      await shows(page, `${trial} of 5`);
      await typeInto(page.getByRole('textbox'), `00${trial}\n`);
    }
    await arrive('Type what you hear', 12);
    await press(page, 'Play');
    await typeInto(page.getByRole('textbox'), 'the a unheard\n');
    await arrive('Which do you prefer?', 13);
    assert.doesNotMatch(await page.locator('main').innerHTML(), /\b(own|rule)\b/);
    await choose('I prefer A', true);

    await arrive('Rate the sound quality', 14);
    await press(page, 'Listen to the reference');
    for (const [letter, key] of Object.entries({
      A: 'End',
      B: 'Home',
      C: 'ArrowUp',
      D: 'ArrowDown',
    }))
      await keys(wheel(page, `Quality of ${letter}`), key);
    await accessible('ratings');
    await press(page, 'Continue');
    await shows(page, CODE);
    await page.reload();
    await shows(page, CODE);
    await accessible('the end');
    assert.deepEqual([...requests], [new URL(page.url()).origin]);
    await close();

    await server.stop();
    const rows = await exported(study.data);
    const found = (kind: string, ...columns: string[]) =>
      rows
        .filter((row) => row.kind === kind)
        .map((row) =>
          columns
            .map((c) => row[c])
            .join(' ')
            .trim(),
        );
    const expected: [string, string[], string[]][] = [
      ['consent', ['response'], ['agreed']],
      ['read', ['step'], ['instruction']],
      [
        'question',
        ['item', 'value', 'response'],
        ['owns 1 Yes', 'years 7', 'where 1 Home', 'where 3 Out', 'ease 2', `more  '${MARKUP}`],
      ],
      [
        'threshold',
        ['item', 'value'],
        ['left 500 35', 'left 4000 55', 'right 500 30', 'right 4000 50'],
      ],
      ['own-aids', ['response'], ['removed']],
      ['headphones', ['value'], ['1', '1', '1', '1', '1', '1']],
      ['headphone-check', ['value'], ['1']],
      [
        'adjustment',
        ['item', 'value'],
        [
          'loudness -3',
          'fullness -3',
          'crispness 3',
          'loudness -6',
          'tilt 1.5',
          'tilt 3',
          'tilt 4.5',
        ],
      ],
      ['fitting', ['step'], ['goldilocks', 'wheels', 'paired-comparison']],
      ['comparison', ['response'], ['B', 'neither']],
      ['digits', ['response'], ['0 0 1', '0 0 2', '0 0 3', '0 0 4', '0 0 5']],
      ['sentence', ['condition', 'response'], ['own the a unheard']],
      ['rating', ['stimulus', 'value'], ['A 100', 'B 0', 'C 51', 'D 49']],
      ['end', ['step'], ['mushra']],
    ];
    for (const [kind, columns, values] of expected)
      assert.deepEqual(found(kind, ...columns), values);
    assert.equal(found('level', 'value', 'response')[0], '-5 comfortable');
    assert.equal(
      found('preference', 'response')[0],
      found('preference', 'stimulus')[0]?.split(' ')[0],
    );
    const [said = ''] = found('sentence', 'stimulus');
    const hits = [/\bthe\b/i, /\ba\b/i].filter((word) => word.test(said)).length;
    assert.deepEqual(found('sentence', 'words', 'hits'), [`${said.split(' ').length} ${hits}`]);
    // NAL-R for the left ear at 4 kHz, and the tilt.
    const { left: ear } = JSON.parse(found('fitting', 'response')[1] ?? '') as Fitting;
    const nalDb = 0.05 * (35 + 41.67 + 48.33) + 0.31 * 55 - 2;
    assert.ok(Math.abs((ear.gainsDb[ear.frequenciesHz.indexOf(4000)] ?? NaN) - nalDb - 4.5) < 0.06);

    const [person, ...others] = await exported(study.data, 'participants');
    assert.deepEqual([person?.recruit, person?.order, others], ['abc123', '0', []]);
    assert.ok(Number(person?.rate_hz) >= 16000 && Number(person?.latency_ms) > 0);
    assert.match(person?.underruns ?? '', /^\d+$/);
  });

  test('sound fades up to a level that leaves headroom, follows the wheel, and stops at the cap', async () => {
    const server = await serve(await toneStudy(6));
    const { page, close } = await openStudy(browser, server.url, { record: true });
    await press(page, 'I agree to take part');
    await press(page, 'I have taken them out');
    await press(page, 'Play');
    await until(page, 'window.recorded[0].length > 0');
    await until(
      page,
      'recorded[0].length > (recorded[0].findIndex(Boolean) + 1 || Infinity) + 1.5 * audio.sampleRate',
    );
    const rise = await page.evaluate<number[]>(`(() => {
      const start = recorded[0].findIndex(Boolean), span = Math.round(audio.sampleRate / 10);
      return [0, 3, 12].map((i) => recorded[0].slice(start + i * span, start + (i + 1) * span))
        .map((x) => 10 * Math.log10(x.reduce((sum, y) => sum + y * y, 0) / span));
    })()`);
    const [first = NaN, middle = NaN, comfortable = NaN] = rise;
    assert.ok(first < comfortable - 30 && middle < comfortable - 10, rise.join());
    // The limiter's ceiling, less the crest of speech, the headroom and the slider's start.
    assert.ok(Math.abs(comfortable - (20 * Math.log10(0.7) - 18 - 12 - 6)) < 0.3, rise.join());

    await press(page, 'This is comfortable');
    for (const [key, expectedDb] of [
      ['ArrowDown', -6],
      ['ArrowUp ArrowUp ArrowUp ArrowUp', 12],
    ] as const) {
      await keys(wheel(page, 'Loudness'), ...key.split(' '));
      const deadline = Date.now() + 60_000;
      const missDb = async () => levelDb(left(await record(page, 0.2))) - comfortable - expectedDb;
      while (!(Math.abs(await missDb()) < 0.2)) assert.ok(Date.now() < deadline, key);
    }
    await shows(page, 'That is as far as it goes.');
    await close();
    await server.stop();
  });

  test('whoever has turned the device up is told to turn it down, on finishing or withdrawing', async () => {
    const server = await serve(studyWith(LEVEL));
    const { page, close } = await openStudy(browser, server.url);
    const warning = page.getByText("Turn your device's volume down now");
    await press(page, 'I agree to take part');
    await press(page, 'I have taken them out');
    await shows(page, 'silence notifications');
    assert.equal(await warning.count(), 0);
    await press(page, 'Withdraw from the study');
    await press(page, 'Delete my answers');
    await shows(page, 'Your answers have been deleted.');
    assert.ok(await warning.isVisible());

    await page.reload();
    await press(page, 'I agree to take part');
    await setLevel(page);
    await shows(page, CODE);
    assert.ok(await warning.isVisible());
    await assertAccessible(page, 'the warning');
    await close();
    await server.stop();
  });

  test('offline, the study goes on and gives no code; its download imports, and is not doubled', async () => {
    const study = studyWith([
      remark('before'),
      { type: 'audiogram' },
      ...LEVEL,
      { type: 'wheels', repeats: 2 },
      remark('after'),
    ]);
    const server = await serve(study);
    const { page, close } = await openStudy(browser, server.url);
    await press(page, 'I agree to take part');
    await say(page, 'before', 'online');
    await page.context().setOffline(true);
    await typeAudiogram(page);
    await setLevel(page);
    await press(page, 'Louder');
    await press(page, 'This is just right');
    await shows(page, '2 of 2');
    // The second half of a double click, arriving on the next page.
    await button(page, 'This is just right').dispatchEvent('click', { detail: 2 });
    await keys(wheel(page, 'Tone'), 'ArrowUp');
    await press(page, 'This is just right');
    await say(page, 'after', 'offline');
    await shows(page, 'cannot be reached');
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      press(page, 'Download my answers'),
    ]);
    assert.equal(await page.getByText(CODE).count(), 0);
    await succeeds('trial', 'import', await download.path(), '--data', study.data);
    const imported = await exported(study.data);
    assert.deepEqual(await responses(study.data), ['online', 'offline']);
    assert.equal(imported.filter(({ kind }) => kind === 'adjustment').length, 2);
    await page.context().setOffline(false);
    await shows(page, CODE);
    assert.deepEqual(await exported(study.data), imported);

    await press(page, 'Clear this device for someone else');
    await press(page, 'Continue');
    await shows(page, 'May we?');
    await close();
    await server.stop();
  });

  test('a second tab takes over from the first, a full browser store holds the page, and withdrawal deletes', async () => {
    const study = studyWith(['one', 'two', 'three', 'four'].map(remark));
    const server = await serve(study);
    const { page: first, close } = await openStudy(browser, server.url);
    const stored = (page: Page) =>
      page.evaluate<number>(`new Promise((resolve) => (indexedDB.open('earshot-trials').onsuccess = (open) =>
        (open.target.result.transaction('records').objectStore('records').count().onsuccess = (count) =>
          resolve(count.target.result))))`);
    await press(first, 'I do not agree');
    await shows(first, 'Nothing has been stored or sent.');
    assert.deepEqual([await stored(first), await exported(study.data)], [0, []]);
    await first.reload();
    await press(first, 'I agree to take part');
    await say(first, 'one', 'first tab');
    await shows(first, 'Say two');

    const second = await first.context().newPage();
    await second.goto(server.url);
    await press(second, 'Continue here');
    await shows(first, 'can run in only one');
    await say(second, 'two', 'second tab');
    await shows(second, 'Say three');

    await second.evaluate(`window.add = IDBObjectStore.prototype.add;
      IDBObjectStore.prototype.add = function () {
        this.transaction.abort();
        return window.add.apply(this, arguments);
      }; 0`);
    await say(second, 'three', 'no room');
    await shows(second, 'could not store your answer');
    assert.equal(await second.getByText('Say four').count(), 0);
    await second.evaluate('IDBObjectStore.prototype.add = window.add; 0');
    await shows(second, 'Say four');
    await shows(second, 'All answers are saved.');
    assert.deepEqual(await responses(study.data), ['first tab', 'second tab', 'no room']);

    await server.stop();
    await press(second, 'Withdraw from the study');
    await press(second, 'Delete my answers');
    await shows(second, 'Keep this page open');
    assert.equal(await stored(second), 0);
    const restarted = await serve(study, { port: server.port });
    await shows(second, 'Your answers have been deleted.');
    assert.deepEqual(await exported(study.data), []);
    await close();
    await restarted.stop();
  });

  test('a JATOS archive runs on the documented calls, and its results import', async () => {
    const completion = { code: CODE, prolific: true };
    const study = studyWith([remark('one'), ...LEVEL], { completion });
    const path = join(study.folder, 'study.jzip');
    await succeeds('trial', 'jatos', study.path, path);
    const entries = await new ZipReader(
      new BlobReader(new Blob([readFileSync(path)])),
    ).getEntries();
    const [jas, ...assets] = entries as FileEntry[];
    assert.match(jas?.filename ?? '', /^\w+\.jas$/);
    const jatos = await serveJatos((await jas?.getData(new TextWriter())) ?? '', assets);

    for (const person of ['one', 'two']) {
      const { page, close } = await openStudy(browser, `${jatos.url}?PROLIFIC_PID=${person}`);
      await press(page, 'I agree to take part');
      await say(page, 'one', person);
      await shows(page, 'Take out your hearing aids');
      await page.reload();
      if (person === 'two') {
        await press(page, 'Withdraw from the study');
        await press(page, 'Delete my answers');
        await shows(page, 'Your answers have been deleted.');
      } else {
        await shows(page, 'All answers are saved.');
        jatos.state.down = true;
        await setLevel(page);
        await shows(page, 'cannot be reached');
        assert.equal(await page.getByText(CODE).count(), 0);
        jatos.state.down = false;
        await press(page, 'Finish');
        assert.equal(
          await page.evaluate('window.redirectedTo'),
          `https://app.prolific.com/submissions/complete?cc=${CODE}`,
        );
      }
      await close();
    }
    jatos.close();
    assert.deepEqual(jatos.state.session, { earshotEnrolled: 2 });
    const results = join(study.folder, 'jatos_results.txt');
    writeFileSync(results, [...jatos.state.results.values()].join('\n'));
    await succeeds('trial', 'import', results, '--data', study.data, '--study', study.path);
    assert.deepEqual(await responses(study.data), ['one']);
    const people = await exported(study.data, 'participants');
    assert.deepEqual(
      people.map(({ recruit, finished }) => [recruit, finished]),
      [['one', '1']],
    );
  });

  test("the researcher's page needs the secret, shows text as text, and exports", async () => {
    const study = { ...studyWith([]), path: 'tests/fixtures/trial/study-1.json' };
    const server = await serve(study);
    const file = join(study.folder, 'result.json');
    const result = readFileSync('tests/fixtures/trial/result-1.json', 'utf8');
    writeFileSync(file, result.replace('"recruit-1"', JSON.stringify(MARKUP)));
    const context = await browser.newContext({
      colorScheme: 'dark',
      viewport: { width: 360, height: 740 },
    });
    const page = await context.newPage();
    await page.goto(`${server.url}results.html#wrong`);
    await shows(page, "That is not the researcher's secret.");
    await page.goto(`${server.url}results.html#${server.secret}`);
    await shows(page, '0 started');
    assert.equal(page.url(), `${server.url}results.html`);
    await page.getByLabel("Import a participant's file").setInputFiles(file);
    await shows(page, '1 started and 1 finished');
    await button(page, 'Dismiss').click();
    for (const text of [MARKUP, 'Chosen gains', 'Test and retest', 'Words right'])
      await shows(page, text);
    await assertAccessible(page, 'results');
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      press(page, 'answers.csv'),
    ]);
    assert.deepEqual(
      parsed(readFileSync(await download.path(), 'utf8')),
      await exported(study.data),
    );
    await page.getByRole('button', { name: /^Delete p/ }).click();
    await button(page, 'Delete').click();
    await shows(page, '0 started and 0 finished; 1 withdrew');
    await context.close();
    await server.stop();
  });
});
