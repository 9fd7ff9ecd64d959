import type { HearingTest } from './hearing-test.ts';
import { LIMITS } from '../limits.ts';

export interface Format {
  name: string;
  /** `head` is the file's first `HEAD_BYTES`, as text. */
  recognises(head: string): boolean;
  mostBytes: number;
  load(): Promise<{ read: (file: Blob) => Promise<HearingTest[]> }>;
}

export const HEAD_BYTES = 256 * 1024;

function xmlRoot(head: string): string | undefined {
  if (!/^\s*</.test(head)) return undefined;
  return /<(?:[\w.-]+:)?([a-z][\w.-]*)/i.exec(head.replace(/<!--.*?(-->|$)/gs, ''))?.[1];
}

export const isAppleHealth = (head: string) => xmlRoot(head) === 'HealthData';

/** The first that recognises a file reads it. */
export const formats: Format[] = [
  {
    name: 'Excel (.xlsx) or Apple Health ZIP',
    recognises: (head) => head.startsWith('PK\x03\x04'),
    mostBytes: LIMITS.fileBytes,
    load: () => import('./archive.ts'),
  },
  {
    name: 'Apple Health XML',
    recognises: isAppleHealth,
    mostBytes: LIMITS.fileBytes,
    load: () => import('./apple-health.ts'),
  },
  {
    name: 'Noah XML',
    recognises: (head) =>
      /^(HIMSAAudiometricStandard|Patients|NOAH_Patients_Export)$/.test(xmlRoot(head) ?? ''),
    mostBytes: LIMITS.clinicXmlBytes,
    load: () => import('./noah.ts'),
  },
  {
    name: 'Interacoustics XML',
    recognises: (head) => xmlRoot(head) === 'SaData',
    mostBytes: LIMITS.clinicXmlBytes,
    load: () => import('./interacoustics.ts'),
  },
  {
    name: 'FHIR JSON',
    recognises: (head) => /"resourceType"\s*:/.test(head),
    mostBytes: LIMITS.textBytes,
    load: () => import('./fhir.ts'),
  },
  {
    name: 'Clarity JSON',
    recognises: (head) => /"audiogram_(cfs|levels_[lr])"\s*:/.test(head),
    mostBytes: LIMITS.textBytes,
    load: () => import('./clarity.ts'),
  },
  {
    name: 'Earshot JSON',
    recognises: (head) => /"(frequenciesHz|levelsDbHl)"\s*:/.test(head),
    mostBytes: LIMITS.textBytes,
    load: () => import('./earshot.ts'),
  },
  {
    name: 'tables in UTF-8 text (typed or NHANES)',
    recognises: (head) => !head.includes('\0') && !/^\s*(<|\{|\[\s*[{[]|%PDF)/.test(head),
    mostBytes: LIMITS.textBytes,
    load: () => import('./text-table.ts'),
  },
];
