// Training's features, from the code that computes them at run time. Each line of standard input is
// a request from extractor.py, and is answered by one line. Samples travel as base64.
import { createInterface } from 'node:readline';
import { loadCore } from '../../web/node/assets.ts';
import { modelsFor } from '../../web/node/models.ts';
import { withComparison } from '../../web/node/scoring.ts';
import { InputError } from '../../web/formats/input-error.ts';
import { type Clip, CLIP_RATE_HZ as rateHz, clipOf } from '../../web/runtime/learned/clip.ts';
import { featureOf, packed } from '../../web/runtime/learned/features.ts';
import { LEAST_SECONDS, MOST_PIECE_SECONDS } from '../../web/runtime/learned/model.ts';
import { metricsNamed } from '../../web/runtime/measures.ts';
import { aligned } from '../../web/runtime/recognition/assessment.ts';
import { secondsOf } from '../../web/runtime/recording.ts';
import { scoreAll, valuesWithModels } from '../../web/runtime/score.ts';
import { list, type Listing, type Sound } from './listing.ts';
import { type Part, part, stage, type Staging } from './stage.ts';

interface Wanted {
  features: string[];
  measures?: string[];
  withSounds?: boolean;
}

type Request =
  { listing: Listing } | (Wanted & ({ staging: Staging } | { sound: Sound } | { parts: Part[] }));

const core = await loadCore();
const models = modelsFor(JSON.parse(process.argv[2] ?? '{}', revive) as object);

function revive(_: string, value: { base64?: string } | null): unknown {
  if (!value?.base64) return value ?? undefined;
  return new Float32Array(new Uint8Array(Buffer.from(value.base64, 'base64')).buffer);
}

const encoded = ({ values, shape }: ReturnType<typeof packed>) => ({
  shape,
  base64: Buffer.from(values.buffer).toString('base64'),
});

async function describe(clip: Clip, wanted: Wanted) {
  const { ears, reference = [], listener } = clip;
  const features: Record<string, object> = {};
  for (const name of wanted.features)
    features[name] = encoded(await featureOf(core, name, clip, () => models.recogniser()));
  const sounds = { processed: { channels: ears, rateHz }, listener, pascalsPerUnit: 1 };
  const metrics = metricsNamed(core, wanted.measures ?? []);
  const values = await valuesWithModels(core, metrics, sounds, models, () => {});
  return {
    features,
    measures: scoreAll(core, metrics, sounds, values),
    ...(wanted.withSounds && { sounds: encoded(packed([ears, reference])) }),
  };
}

function recorded({ pair, traits }: Sound, wanted: Wanted) {
  return withComparison(core, pair, console.error, async (given) => {
    const sounds = { ...given, ...aligned(core, given) };
    const seconds = secondsOf(sounds.processed);
    if (seconds < LEAST_SECONDS || seconds > MOST_PIECE_SECONDS)
      throw new InputError(`${pair.file} must last ${LEAST_SECONDS} to ${MOST_PIECE_SECONDS} s.`);
    return { ...(await describe({ ...clipOf(core, sounds), traits }, wanted)), seconds };
  });
}

async function answer(request: Request): Promise<object[]> {
  if ('listing' in request) return list(core, request.listing);
  if ('sound' in request) return [await recorded(request.sound, request)];
  if ('parts' in request)
    return Promise.all(request.parts.map((one) => describe(part(core, one), request)));
  const hasSpeech = request.staging.speech.some(Boolean);
  const examples = [];
  for await (const [clip, label] of stage(core, request.staging))
    examples.push({ ...(await describe(clip, request)), ...label, has_speech: hasSpeech });
  return examples;
}

try {
  for await (const line of createInterface(process.stdin))
    console.log(JSON.stringify(await answer(JSON.parse(line, revive) as Request)));
} catch (error) {
  console.error(error instanceof InputError ? error.message : error);
  process.exit(1);
}
