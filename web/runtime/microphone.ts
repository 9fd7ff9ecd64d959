import { InputError } from '../formats/input-error.ts';

/** Browsers turn these on by default, and each would change the sound that is being simulated. */
const PROCESSING = ['echoCancellation', 'noiseSuppression', 'autoGainControl'] as const;

const REFUSALS: Record<string, string> = {
  NotAllowedError:
    'Permission to use the microphone was refused. Allow it in the browser’s address bar, and try again.',
  NotFoundError: 'No microphone was found.',
  NotReadableError: 'The microphone is in use by another program.',
};

export interface Microphone {
  stream: MediaStream;
  /** The browser would not turn its own processing off. */
  processed: boolean;
  /** As with a Bluetooth headset, which drops to telephone quality when its microphone opens. */
  narrowBand: boolean;
}

export async function openMicrophone(): Promise<Microphone> {
  if (!('mediaDevices' in navigator))
    throw new InputError('The microphone needs a page served over HTTPS.');
  const audio = Object.fromEntries(PROCESSING.map((name) => [name, false]));
  const stream = await navigator.mediaDevices.getUserMedia({ audio }).catch((error: unknown) => {
    const { name, message } = error as DOMException;
    throw new InputError(REFUSALS[name] ?? `The microphone could not be opened: ${message}`);
  });
  const granted = stream.getAudioTracks()[0]?.getSettings() ?? {};
  return {
    stream,
    processed: PROCESSING.some((name) => granted[name]),
    narrowBand: (granted.sampleRate ?? Infinity) <= 16000,
  };
}

export function closeMicrophone(microphone: Microphone | undefined): void {
  for (const track of microphone?.stream.getTracks() ?? []) track.stop();
}
