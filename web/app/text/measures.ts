// The words of the learned predictor, of the quality meter and of the detail view.
import { language, number, signed } from './format.ts';

const hundredths = new Intl.NumberFormat(language, {
  minimumFractionDigits: 2,
  maximumFractionDigits: 2,
});

export const measures = {
  learned: {
    file: 'Estimated from the sound alone, by a network trained on model-labelled scenes. It follows the loudest voice.',
    microphone:
      'Estimated from the last 4 seconds alone, by a network trained on model-labelled scenes. It follows the loudest voice.',
    fileAsClean:
      'The network that judges recordings could not be loaded, so your file is taken to be clean speech: this shows only what the loss and the aids do to it.',
    missing: {
      loading: 'Loading the network that judges recordings…',
      notLoaded:
        'The network that judges recordings could not be loaded, so there is no number. Check the connection, then choose a mode to try again.',
      noSpeech: 'No speech could be made out in this file.',
    },
  },
  quality: {
    title: 'Sound quality',
    value: (points: number, mode: string) => `${mode}: ${number(points)} out of 100`,
    basis: 'Out of 100, the best for these ears: compare settings, not listeners.',
    file: 'Against your file as it is: this shows only what the loss and the aids do to it.',
    change: (points: number, lowering: boolean, denoiser: boolean) =>
      `${lowering ? `Frequency lowering${denoiser ? ' and the denoiser' : ''}` : 'The denoiser'}: ${
        points === 0 ? 'no change' : signed(points)
      }.`,
    microphone: 'The microphone has no clean voice to compare with.',
    missing: {
      implants: 'No number for implants.',
      notSpeech: 'No number without speech.',
      tooShort: 'No number for so short a sound.',
      failed: 'No number.',
    },
  },
  loudness: {
    title: 'Loudness',
    comforts: { soft: 'soft', comfortable: 'comfortable', tooLoud: 'too loud' },
  },

  details: {
    title: 'The details',
    open: 'Words against noise, and every measure',
    microphone: 'These need a scene or a file.',
    curves: 'Words against noise',
    noCurves: 'Choose a scene with speech and a noise to see this chart.',
    snr: 'Speech above noise (dB SNR)',
    words: 'Words understood (%)',
    now: 'now',
    point: (snrDb: number, percent: number) => `${number(percent)}% at ${signed(snrDb)} dB`,
    table: (mode: string) => `Every measure: ${mode}`,
    intro:
      'Most compare what reaches the better ear with the voice alone. ↓ marks those where lower is better.',
    valueColumn: 'Value',
    groups: { intelligibility: 'Intelligibility', quality: 'Quality', loudness: 'Loudness' },
    value: (value: number) =>
      Math.abs(value) < 10 ? hundredths.format(value).replace('-', '−') : number(value),
    names: {
      haspi: 'HASPI v2',
      'haspi-v1': 'HASPI v1',
      sii: 'Speech Intelligibility Index',
      stoi: 'STOI',
      estoi: 'Extended STOI',
      mbstoi: 'Binaural STOI (MBSTOI)',
      csii: 'Coherence SII',
      ncm: 'Normalised covariance',
      siib: 'SIIB (Gaussian), bits a second',
      fwsnr: 'Frequency-weighted SNR, dB',
      srmr: 'SRMR (no reference)',
      'sii-estimated': 'Estimated SII (no reference)',
      hasqi: 'HASQI v2',
      psm: 'PEMO-Q similarity',
      'psm-fb': 'PEMO-Q, modulation filter bank',
      qc: 'Hansen’s qc',
      'moore-rnonlin': 'Moore’s nonlinear measure',
      'moore-d': 'Moore’s linear distortion',
      lpd: 'Loudness-pattern distortion',
      isd: 'Itakura-Saito distance',
      lar: 'Log area ratio',
      llr: 'Log-likelihood ratio',
      wssd: 'Weighted spectral slope',
      loudness: 'Both ears, sones',
    } as Record<string, string>,
  },
};
