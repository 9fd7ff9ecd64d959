// A calibration as an SVG: the map through the sentences, and its predictions of the means.
import { mean, type Pair } from '../../runtime/calibration/agreement.ts';
import { meansBy, type Predicted } from '../../runtime/calibration/evaluate.ts';
import { type Logistic, percentAt } from '../../runtime/calibration/logistic.ts';

const [SIDE, LEFT, TOP, GAP] = [340, 60, 44, 80];
const MOST_DOTS = 4000;
const BINS = 10;
const STYLE = `text{font:13px sans-serif;fill:#1b2529;text-anchor:middle}.end{text-anchor:end}
.grid{stroke:#dcd9d1;fill:none}.line{stroke:#0b6e75;stroke-width:2.5;fill:none}
.sentence{fill:#515e63;opacity:.2}.listener{fill:none;stroke:#0b6e75;stroke-width:1.5}
.bin,.system{fill:#c4602e}`;

const escaped = (text: string) =>
  text.replace(/\p{Cc}/gu, ' ').replace(/[<>&"]/g, (mark) => `&#${mark.charCodeAt(0)};`);

/** Round numbers that span the values. */
function ticksFor(values: number[]): number[] {
  const least = values.reduce((a, b) => Math.min(a, b));
  const most = values.reduce((a, b) => Math.max(a, b));
  const rough = (most - least || 1) / 6;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((times) => times * power >= rough) ?? 10);
  const first = Math.floor(least / step);
  const length = Math.max(Math.ceil(most / step) - first + 1, 2);
  return Array.from({ length }, (_, i) => Number(((first + i) * step).toPrecision(10)));
}

const PERCENTS = ticksFor([0, 100]);

class Panel {
  readonly from: number;
  readonly to: number;
  private readonly left: number;
  private readonly ticks: number[];

  constructor(left: number, ticks: number[]) {
    this.left = left;
    this.ticks = ticks;
    [this.from, this.to] = [ticks[0] ?? 0, ticks.at(-1) ?? 1];
  }

  private x = (value: number) =>
    (this.left + (SIDE * (value - this.from)) / (this.to - this.from)).toFixed(1);
  private y = (percent: number) => (TOP + SIDE * (1 - percent / 100)).toFixed(1);

  frame(title: string, axis: string): string[] {
    const [middle, bottom] = [this.left + SIDE / 2, TOP + SIDE];
    return [
      ...this.ticks.map(
        (tick) =>
          `<path class="grid" d="M${this.x(tick)} ${TOP}V${bottom}"/><text x="${this.x(tick)}" y="${bottom + 20}">${tick}</text>`,
      ),
      ...PERCENTS.map(
        (tick) =>
          `<path class="grid" d="M${this.left} ${this.y(tick)}h${SIDE}"/><text class="end" x="${this.left - 8}" y="${this.y(tick)}" dy="4">${tick}</text>`,
      ),
      `<text x="${middle}" y="${TOP - 18}">${escaped(title)}</text>`,
      `<text x="${middle}" y="${bottom + 42}">${escaped(axis)}</text>`,
      `<text transform="translate(${this.left - 40} ${TOP + SIDE / 2}) rotate(-90)">Words correct, %</text>`,
    ];
  }

  line(points: Pair[]): string {
    const path = points.map(([x, y]) => `${this.x(x)},${this.y(y)}`);
    return `<polyline class="line" points="${path.join(' ')}"/>`;
  }

  dot(kind: string, radius: number, [x, y]: Pair, name = ''): string {
    const title = name && `<title>${escaped(name)}</title>`;
    return `<circle class="${kind}" cx="${this.x(x)}" cy="${this.y(y)}" r="${radius}">${title}</circle>`;
  }
}

function mapPanel(metric: string, map: Logistic, predictions: Predicted[]): string[] {
  const panel = new Panel(LEFT, ticksFor(predictions.map(({ score }) => score)));
  const ordered = predictions.toSorted((a, b) => a.score - b.score);
  const size = Math.ceil(ordered.length / BINS);
  const bins = Array.from({ length: Math.ceil(ordered.length / size) }, (_, i): Pair => {
    const bin = ordered.slice(i * size, (i + 1) * size);
    return [mean(bin.map(({ score }) => score)), mean(bin.map(({ percent }) => percent))];
  });
  const curve = Array.from({ length: 101 }, (_, i): Pair => {
    const x = panel.from + ((panel.to - panel.from) * i) / 100;
    return [x, percentAt(map, x)];
  });
  return [
    ...panel.frame('Sentences, the mean of each tenth, and the fitted map', metric),
    ...ordered
      .filter((_, i) => i % Math.ceil(ordered.length / MOST_DOTS) === 0)
      .map(({ score, percent }) => panel.dot('sentence', 2, [score, percent])),
    panel.line(curve),
    ...bins.map((bin) => panel.dot('bin', 4.5, bin)),
  ];
}

function meansPanel(predictions: Predicted[], how: string): string[] {
  const panel = new Panel(LEFT + SIDE + GAP, PERCENTS);
  return [
    ...panel.frame('Means of listeners (rings) and systems (dots)', `Predicted ${how}, %`),
    panel.line(PERCENTS.map((percent) => [percent, percent])),
    ...(['listener', 'system'] as const).flatMap((level) =>
      [...meansBy(level, predictions)].map(([name, pair]) => panel.dot(level, 4.5, pair, name)),
    ),
  ];
}

/** `how` says how the predictions were made. */
export function plot(metric: string, map: Logistic, predictions: Predicted[], how: string): string {
  const [width, height] = [LEFT + 2 * SIDE + GAP + 24, TOP + SIDE + 58];
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" width="${width}" height="${height}">`,
    `<style>${STYLE}</style><rect width="100%" height="100%" fill="#fff"/>`,
    ...mapPanel(metric, map, predictions),
    ...meansPanel(predictions, how),
    '</svg>\n',
  ].join('\n');
}
