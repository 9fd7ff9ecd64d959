// Builders of files in each audiogram format.
import { zip } from './helpers.ts';

export const tags = (values: Record<string, string | number>) =>
  Object.entries(values)
    .map(([name, value]) => `<${name}>${value}</${name}>`)
    .join('');

export const appleAudiogram = (
  date: string,
  more = '',
) => `<Audiogram startDate="${date} 08:00:00 +0100">
  <SensitivityPoint frequencyValue="500" frequencyUnit="Hz" leftEarValue="30" rightEarValue="5"/>
  <SensitivityPoint frequencyValue="1000" leftEarValue="55" rightEarValue="20"
    rightEarClampingRangeUpperBound="80"/>
  <SensitivityPoint frequencyValue="4000" leftEarValue="75" rightEarValue="40"
    leftEarClampingRangeUpperBound="75"/>${more}</Audiogram>`;

export const apple = (body: string) => `<?xml version="1.0"?>
  <!DOCTYPE HealthData [<!-- <Note> --><!ELEMENT Audiogram (SensitivityPoint*)>]>
  <HealthData><Me HKCharacteristicTypeIdentifierDateOfBirth="1961-07-08"/>${body}</HealthData>`;

export const point = (hz: number, level: number, more = {}) =>
  tags({ TonePoints: tags({ StimulusFrequency: hz, StimulusLevel: level, ...more }) });

export const curve = (output: string, points: string, more = {}) =>
  tags({ AudMeasurementConditions: tags({ StimulusSignalOutput: output, ...more }) }) + points;

export const noah = (...curves: string[]) =>
  tags({
    HIMSAAudiometricStandard:
      curves.map((each) => tags({ ToneThresholdAudiogram: each })).join('') +
      tags({ UncomfortableLevel: curve('AirConductorLeft', point(2000, 100)) }),
  });

export const RIGHT = curve('InsertPhoneRight', point(4000, 40) + point(500, 5) + point(1000, 20));

export const LEFT = curve(
  'AirConductorLeft',
  point(500, 30) + point(1000, 55) + point(4000, 75, { TonePointStatus: 'NoResponse' }),
);

export const part = (code: string, value: number, comparator?: string) => ({
  code: { coding: [{ system: 'http://loinc.org', code }] },
  valueQuantity: { value, comparator, unit: 'dB' },
});

export const PARTS = [
  part('89025-1', 5),
  part('89017-8', 20),
  part('89023-6', 40),
  part('89024-4', 30),
  part('89016-0', 55),
  part('89022-8', 75, '>'),
];

type Cell = string | number | Date | null;

export function cellXml(value: Cell, address: string): string {
  if (value === null) return '';
  if (value instanceof Date) return `<c r="${address}" t="d"><v>${value.toISOString()}</v></c>`;
  if (typeof value === 'number') return `<c r="${address}"><v>${value}</v></c>`;
  return `<c r="${address}" t="inlineStr"><is><t>${value}</t></is></c>`;
}

export function workbook(sheets: Record<string, Cell[][]>, lastRow = ''): Promise<Blob> {
  const RELATIONS = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
  const files: Record<string, string> = {};
  let [names, relations] = ['', ''];
  Object.entries(sheets).forEach(([name, rows], n) => {
    names += `<sheet name="${name}" sheetId="${n + 1}" r:id="s${n}"/>`;
    relations += `<Relationship Id="s${n}" Type="${RELATIONS}/worksheet" Target="s${n}.xml"/>`;
    const xml = rows.map((row, y) => {
      const cells = row.map((value, x) => cellXml(value, `${'ABCDEF'[x]}${y + 1}`));
      return `<row r="${y + 1}">${cells.join('')}</row>`;
    });
    files[`xl/s${n}.xml`] =
      `<worksheet><sheetData>${xml.join('')}${lastRow}</sheetData></worksheet>`;
  });
  return zip({
    ...files,
    'xl/workbook.xml': `<workbook xmlns:r="${RELATIONS}"><sheets>${names}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${relations}</Relationships>`,
  });
}

export const HZ = [null, 500, '1k', 4000];

export const TABLE = [HZ, ['Right', 5, 20, 40], ['Left', 30, 55, '75 dB']];
