// The options for a predictor that the user has trained.
import { InvalidArgumentError, Option } from 'commander';
import { limitBytes } from '../formats/limits.ts';
import { TRAITS, type Traits } from '../runtime/learned/clip.ts';
import { readNamedFile } from './files.ts';

const MOST_PREDICTOR_BYTES = 100e6;

export interface PredictorOptions {
  predictor?: string;
  traits?: Traits;
}

export const predictorOption = () =>
  new Option('--predictor <file>', 'an ONNX file to give the metric learned').implies({
    metric: 'learned',
  });

function parseTraits(text: string): Traits {
  const entries = text.split(',').map((entry): [string, number] => {
    const [, name = '', value] = /^\s*(\w+)=([-+]?\d+(?:\.\d+)?)\s*$/.exec(entry) ?? [];
    if (TRAITS.some((trait) => trait === name)) return [name, Number(value)];
    throw new InvalidArgumentError(`Give any of ${TRAITS.join(', ')}, as in ssq=5.5,dtt=-7.`);
  });
  return Object.fromEntries(entries);
}

export const traitsOption = () =>
  new Option(
    '--traits <a=1,b=2>',
    `the listener's ${TRAITS.join(', ')}, for a predictor that takes them`,
  ).argParser(parseTraits);

export function readPredictor(path: string): Promise<Uint8Array> {
  return readNamedFile(path, async (file) => {
    limitBytes(file.size, MOST_PREDICTOR_BYTES, 'a predictor');
    return new Uint8Array(await file.arrayBuffer());
  });
}
