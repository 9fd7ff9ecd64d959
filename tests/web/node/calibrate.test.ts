import assert from 'node:assert/strict';
import { test } from 'node:test';
import { agreementOf, type Pair } from '../../../web/runtime/calibration/agreement.ts';
import {
  evaluate,
  type Evaluation,
  predictHeldOut,
} from '../../../web/runtime/calibration/evaluate.ts';
import {
  fitLogistic,
  type Logistic,
  percentAt,
} from '../../../web/runtime/calibration/logistic.ts';
import { workspace } from './workspace.ts';

const { run, write, read } = workspace();
const near = (found: number | null | undefined, expected: number, within: number) =>
  assert.ok(Math.abs((found ?? NaN) - expected) <= within, `${found} is not ${expected}`);

test('the fit finds a rising or falling map on any scale', () => {
  for (const map of [
    { x0: 0.4, k: 9 },
    { x0: 300, k: 0.02 },
    { x0: 60, k: -0.1 },
  ]) {
    const xs = Array.from({ length: 40 }, (_, i) => map.x0 + (i - 12) / 5 / map.k);
    const found = fitLogistic(
      xs.flatMap((x) => [-1, 1].map((miss): Pair => [x, percentAt(map, x) + miss])),
    );
    near(found?.x0, map.x0, 1e-5 * map.x0);
    near(found?.k, map.k, 1e-5 * Math.abs(map.k));
  }
  assert.equal(fitLogistic([1, 2, 3].map((x) => [x, 100])), undefined);
});

test("Kendall's tau is that of its definition, ties included", () => {
  const pairs = Array.from({ length: 101 }, (_, i): Pair => [
    (i * 37) % 11,
    ((i * 37) % 11) + ((i * 5) % 7),
  ]);
  const over = (of: (dx: number, dy: number) => number) =>
    pairs
      .flatMap(([x, y]) => pairs.map(([u, v]) => of(Math.sign(x - u), Math.sign(y - v))))
      .reduce((a, b) => a + b);
  const tau =
    over((dx, dy) => dx * dy) / Math.sqrt(over((dx) => dx * dx) * over((_, dy) => dy * dy));
  near(agreementOf(pairs).kendall, tau, 1e-12);
  const line = agreementOf([1, 2, 3].map((x) => [x, 4 - x]));
  assert.deepEqual(line, { count: 3, rmse: Math.sqrt(8 / 3), pearson: -1, kendall: -1 });
});

test("a held-out listener is predicted by the other's map alone", () => {
  const maps = { a: { x0: 0.3, k: 8 }, b: { x0: 0.6, k: 8 } };
  const observations = Object.entries(maps).flatMap(([listener, map]) =>
    [0.1, 0.4, 0.5, 0.9].map((score) => ({
      score,
      listener,
      system: '',
      percent: percentAt(map, score),
    })),
  );
  const predictions = predictHeldOut(observations) ?? [];
  assert.equal(evaluate(predictions).listener.count, 2);
  for (const { listener, score, predicted } of predictions)
    near(predicted, percentAt(listener === 'a' ? maps.b : maps.a, score), 1e-3);
});

const MAP = { x0: 0.45, k: 7 };
const sentences = Array.from({ length: 36 }, (_, i) => ({
  scene: `S0${i}`,
  listener: `L0${i % 4}`,
  system: `E0${i % 3}`,
  score: i / 36,
  hits: Math.round(10 * percentAt(MAP, i / 36)),
}));

function calibrated(line: string) {
  const { status, stdout, stderr } = run(`calibrate ${line} --json`);
  assert.equal(status, 0, stderr);
  const report = JSON.parse(stdout) as Logistic & { heldOut: Evaluation; unscored: number };
  near(report.x0, MAP.x0, 0.001);
  near(report.k, MAP.k, 0.02);
  const { sentence, listener, system } = report.heldOut;
  assert.deepEqual([sentence.count, listener.count, system.count], [36, 4, 3]);
  return report;
}

test("a trial's export joins a batch's results, and names stay text in the plot", () => {
  write(
    'scores.csv',
    `signal,stoi,sii,error,inputs\n${sentences.map(({ scene, score }) => `${scene},${score},0,,h\n`).join('')}x,,,bad,\n`,
  );
  const rows = sentences.map((s) => `${s.listener},<b>${s.system},${s.scene},1000,${s.hits}\n`);
  write(
    'trial.csv',
    `participant,condition,signal,words,hits\n${rows.join('')}L00,E00,rated,,\nL00,E00,x,5,5\n`,
  );
  assert.equal(
    calibrated('scores.csv --metric stoi --responses trial.csv --plot fit.svg').unscored,
    1,
  );
  assert.match(read('fit.svg'), /<title>&#60;b&#62;E00<\/title>/);
  assert.match(run('calibrate scores.csv --responses trial.csv').stderr, /--metric: stoi, sii/);
  assert.match(
    run('calibrate scores.csv --metric sii --responses trial.csv').stderr,
    /nothing to fit/,
  );
});

test("Clarity's responses join the challenge whose names they share most", () => {
  const responses = sentences.map((s) => ({
    ...s,
    n_words: 1000,
    signal: `${s.scene}_${s.listener}_${s.system}`,
  }));
  write('responses.json', JSON.stringify(responses));
  const lines = sentences.flatMap(({ scene, listener, system, score }, i) => [
    ...(i < 9 ? [{ signal: `CEC1_${system}_${scene}_${listener}`, haspi: 1 }] : []),
    { signal: `CEC2_${system}_${scene}_${listener}`, haspi: score },
  ]);
  write('haspi.jsonl', lines.map((line) => JSON.stringify(line)).join('\n'));
  calibrated('haspi.jsonl --responses responses.json');
  write(
    'mbstoi.csv',
    `scene,listener,system,mbstoi\n${sentences.map((s) => `${s.scene},${s.listener},${s.system},${s.score}`).join('\n')}`,
  );
  calibrated('mbstoi.csv --responses responses.json');
});
