// The words of "What a machine hears".
import { number } from './format.ts';

export const recognition = {
  title: 'What a machine hears',
  open: 'Let a speech recogniser listen through these ears',
  notLoaded: 'This part could not be loaded. Check the connection, and reload the page.',
  offer: (repository: string, megabytes: number, host: string) =>
    `The recogniser, ${repository}, is a download of ${number(megabytes)} MB from ${host}, which will see your IP address. It runs on this device, where it needs about 500 MB of memory. No sound or audiogram is sent anywhere.`,
  download: (megabytes: number) => `Download ${number(megabytes)} MB`,
  folder: 'Use a folder instead',
  folderNeeds: (weights: string, vocabulary: string) =>
    `A folder must hold that model’s ${weights} and ${vocabulary}.`,
  retry: 'Try again',
  cancel: 'Cancel',
  downloading: 'Downloading the recogniser',
  loading: 'Loading the recogniser…',
  listening: 'Listening…',
  said: 'What was said',
  heard: 'What the machine heard',
  missed: 'missed',
  nothing: 'No speech.',
  score: (mode: string, right: number, total: number) =>
    `${mode}: it got ${number(right)} of ${number(total)} words. Those that it missed are struck through.`,
  confidence: (mode: string, percent: number) =>
    `${mode}: its confidence is ${number(percent)} out of 100.`,
  language: (name: string) => `The speech seems to be in ${name}. This works only for English.`,
  caveat:
    'A small recogniser is not a person: it copes less well with noise, uses one ear at a time, and guesses freely.',
  file: 'Of a long file, it hears the loudest 20 seconds.',
  microphone: (seconds: number) => `Transcribe the last ${number(seconds)} seconds`,
  onGpu: 'It runs on WebGPU.',
  unstored: 'This browser would not keep it, so it will have to be downloaded again next time.',
  forget: 'Remove the download',
};
