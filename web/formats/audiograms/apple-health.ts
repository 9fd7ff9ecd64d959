// Apple Health's export.xml. The DTD at the top of each export defines it.
import { InputError } from '../input-error.ts';
import { textOf } from './containers/text.ts';
import { descendants, elements, type XmlElement } from './containers/xml.ts';
import { EARS, numberIn, quoted, type HearingTest, type Threshold } from './hearing-test.ts';
import { limitBytes, LIMITS } from '../limits.ts';

const [START, END, LAST] = ['<Audiogram', '</Audiogram>', '</HealthData>'];

/**
 * The export without its other records. Parsing those would take minutes for gigabytes, and would
 * fail on exports from iOS 16, which are not well-formed. XML has no bare "<" in text or values.
 */
async function* audiogramsOnly(xml: AsyncIterable<string>): AsyncGenerator<string> {
  let [rest, inside, finished, kept] = ['', false, false, 0];
  yield '<HealthData>';
  for await (const text of xml) {
    rest += text;
    finished ||= rest.includes(LAST);
    for (let at; (at = rest.indexOf(inside ? END : START)) >= 0; inside = !inside) {
      if (inside) yield rest.slice(0, (at += END.length));
      kept += inside ? at : 0;
      rest = rest.slice(at);
    }
    // A tag may straddle two pieces.
    const settled = Math.max(0, rest.length - LAST.length);
    if (inside) yield rest.slice(0, settled);
    kept += inside ? settled : 0;
    limitBytes(kept, LIMITS.textBytes, 'the audiograms in an Apple Health export');
    rest = rest.slice(settled);
  }
  if (!finished) throw new InputError('The Apple Health export is cut short; export it again.');
  yield inside ? rest : LAST;
}

function thresholds({ attributes }: XmlElement): Threshold[] {
  const { frequencyValue, frequencyUnit = 'Hz' } = attributes;
  if (!/^k?Hz$/.test(frequencyUnit)) {
    throw new InputError(`The frequency unit ${quoted(frequencyUnit)} is not Hz.`);
  }
  const hz = numberIn(frequencyValue, 'A frequency') * (frequencyUnit === 'kHz' ? 1000 : 1);
  return EARS.filter((ear) => attributes[`${ear}EarValue`]).map((ear) => {
    const unit = attributes[`${ear}EarUnit`] ?? 'dBHL';
    if (unit !== 'dBHL') throw new InputError(`The level unit ${quoted(unit)} is not dBHL.`);
    const dbHl = numberIn(attributes[`${ear}EarValue`], `The ${ear} level at ${hz} Hz`);
    const ceiling = Number(attributes[`${ear}EarClampingRangeUpperBound`] || Infinity);
    return {
      ear,
      hz,
      dbHl,
      noResponse: dbHl >= ceiling,
      masked: attributes[`${ear}EarMasked`] === 'YES',
    };
  });
}

export async function readExport(xml: AsyncIterable<string>): Promise<HearingTest[]> {
  const tests: HearingTest[] = [];
  for await (const audiogram of elements(audiogramsOnly(xml), 'Audiogram')) {
    tests.push({
      date: audiogram.attributes.startDate,
      thresholds: descendants(audiogram, 'SensitivityPoint').flatMap(thresholds),
      hasRetests: true,
    });
  }
  if (tests.length === 0) throw new InputError('The Apple Health export holds no audiogram.');
  return tests;
}

export const read = (file: Blob) => readExport(textOf(file.stream()));
