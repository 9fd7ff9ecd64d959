// The feature groups. A predictor's ONNX inputs are named after those that it needs.
import { channelAt, type Samples } from '../audio.ts';
import type { Core } from '../core.ts';
import type { Recogniser } from '../recognition/recogniser.ts';
import { InputError } from '../../formats/input-error.ts';
import { render } from '../render.ts';
import { bandLevels, bandThresholds } from './bands.ts';
import { type Clip, CLIP_RATE_HZ as rateHz, TRAITS } from './clip.ts';

export type LoadRecogniser = () => Promise<Recogniser>;
/** Each ear's rows. There is one ear if the feature joins the two, or ignores them. */
type Rows = ArrayLike<number>[][];

interface FeatureGroup {
  needsReference?: boolean;
  of(core: Core, clip: Clip, recogniser: LoadRecogniser): Rows | Promise<Rows>;
}

const CLARITY_HZ = [250, 500, 1000, 2000, 3000, 4000, 6000, 8000];

const audiogramAt = ({ listener }: Clip, ear: number) => (ear ? listener.right : listener.left);

const bothAudiograms = (core: Core, { listener: { left, right } }: Clip) =>
  [left, right].flatMap((ear) =>
    CLARITY_HZ.map((hz) => core.curveAt(ear.frequenciesHz, ear.levelsDbHl, hz)),
  );

async function simulated(core: Core, { ears: channels, listener: loss }: Clip): Promise<Samples[]> {
  return (await render(core, { channels, rateHz }, { loss, pascalsPerUnit: 1 })).channels;
}

const averaged = (core: Core, ears: Samples[]) =>
  core.mixed([channelAt(ears, 0), channelAt(ears, 1)], [0.5, 0.5]);

/** The recogniser's encoder, on sounds made from the ears after the simulator. */
function embeddings(join: (core: Core, ears: Samples[]) => Samples[]): FeatureGroup {
  return {
    async of(core, clip, recogniser) {
      const { encoded } = await import('./recognised.ts');
      return encoded(core, await recogniser(), join(core, await simulated(core, clip)));
    },
  };
}

const GROUPS = new Map(
  Object.entries<FeatureGroup>({
    levels: { of: (core, { ears }) => ears.map((ear) => bandLevels(core, ear)) },
    clean_levels: {
      needsReference: true,
      of: (core, { reference = [] }) => reference.map((ear) => bandLevels(core, ear)),
    },
    thresholds: {
      of: (core, clip) => clip.ears.map((_, i) => bandThresholds(core, audiogramAt(clip, i))),
    },
    audiogram: { of: (core, clip) => [[bothAudiograms(core, clip).map((db) => Number(db > 60))]] },
    traits: {
      // The graph fills in those that are missing, partly from the audiograms.
      of: (core, clip) => [
        [[...TRAITS.map((name) => clip.traits?.[name] ?? NaN), ...bothAudiograms(core, clip)]],
      ],
    },
    correlations: {
      needsReference: true,
      of: (core, clip) =>
        clip.ears.map((ear, i) => {
          const clean = channelAt(clip.reference ?? [], i);
          const bands = core.envelopeCorrelations(clean, ear, rateHz, audiogramAt(clip, i));
          return Array.from(bands, (correlation) => [correlation]);
        }),
    },
    envelopes: {
      of: async (core, clip) =>
        (await simulated(core, clip)).map((ear) => core.gammatoneLevels(ear, rateHz)),
    },
    clean_envelopes: {
      needsReference: true,
      of: (core, { reference = [] }) => reference.map((ear) => core.gammatoneLevels(ear, rateHz)),
    },
    acoustics: { of: (core, { ears }) => ears.map((ear) => [core.acousticParameters(ear)]) },
    embeddings: embeddings((_, ears) => ears),
    averaged_embeddings: embeddings((core, ears) => [averaged(core, ears)]),
    cancelled_embeddings: embeddings((core, ears) => [
      core.cancelBlindly(channelAt(ears, 0), channelAt(ears, 1), rateHz),
    ]),
    word_error_rate: {
      needsReference: true,
      async of(core, { ears, reference = [] }, recogniser) {
        const { errorRate } = await import('./recognised.ts');
        const [clean, heard] = [averaged(core, reference), averaged(core, ears)];
        return [[[await errorRate(core, await recogniser(), clean, heard)]]];
      },
    },
  }),
);

function groupNamed(name: string): FeatureGroup {
  const group = GROUPS.get(name);
  if (group) return group;
  const names = [...GROUPS.keys()].join(', ');
  throw new InputError(`There is no feature "${name}". A predictor's inputs are from ${names}.`);
}

/** As a tensor of ears, rows and columns. */
export function packed(ears: Rows): { values: Samples; shape: number[] } {
  const [rows, columns] = [ears[0]?.length ?? 0, ears[0]?.[0]?.length ?? 0];
  const values = new Float32Array(ears.length * rows * columns);
  ears.flat().forEach((row, i) => values.set(row, i * columns));
  return { values, shape: [ears.length, rows, columns] };
}

export async function featureOf(core: Core, name: string, clip: Clip, recogniser: LoadRecogniser) {
  const group = groupNamed(name);
  if (group.needsReference && !clip.reference)
    throw new InputError(`The predictor's "${name}" needs the clean speech (--reference).`);
  return packed(await group.of(core, clip, recogniser));
}
