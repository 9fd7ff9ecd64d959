import { createRequire } from 'node:module';
import type { Flac, StreamMetadata } from 'libflacjs';
import type { Audio } from '../../runtime/audio.ts';
import type { Bytes } from './bytes.ts';
import type { LengthCheck } from './formats.ts';

// The plain JavaScript build: the wasm one asks `fetch` for a file path, which Node refuses.
// The package's entry point is passed over because it writes to `process.env`.
const flac = createRequire(import.meta.url)('libflacjs/dist/libflac.js') as Flac;

const END_OF_STREAM = 4;

/** The library hands over 16-bit samples as int16, and 24-bit samples as int32. */
function toFloat({ buffer }: Uint8Array, bits: number): Float32Array<ArrayBuffer> {
  const samples = new Float32Array(bits === 24 ? new Int32Array(buffer) : new Int16Array(buffer));
  const scale = 2 ** (1 - bits);
  for (let i = 0; i < samples.length; i++) samples[i]! *= scale;
  return samples;
}

export async function* decode(bytes: Bytes, checkLength: LengthCheck): AsyncGenerator<Audio> {
  if (!flac.isReady()) await new Promise((resolve) => flac.on('ready', resolve));
  const decoder = flac.create_libflac_decoder(false);
  try {
    let at = 0;
    let info: StreamMetadata | undefined;
    let onFrame: (frame: Uint8Array[], bits: number) => void = () => {};
    let lostSync = false;
    let damaged = false;
    flac.init_decoder_stream(
      decoder,
      (size) => {
        const buffer = new Uint8Array(bytes.read(at, size));
        at += buffer.length;
        return { buffer, readDataLength: buffer.length };
      },
      (frame, { bitsPerSample }) => {
        // Lost sync after the last frame is only a trailing tag or a cut.
        damaged ||= lostSync;
        onFrame(frame, bitsPerSample);
      },
      () => (lostSync = true),
      (metadata) => (info ??= metadata),
      bytes.read(0, 4).toString('latin1') === 'OggS',
    );

    const headerRead = flac.FLAC__stream_decoder_process_until_end_of_metadata(decoder);
    if (!headerRead || !info?.sampleRate) throw new Error('its header is damaged');
    const { channels, bitsPerSample, sampleRate, total_samples } = info;
    if (bitsPerSample !== 16 && bitsPerSample !== 24) {
      throw new Error(`it has ${bitsPerSample}-bit samples, and only 16 and 24 are supported`);
    }
    checkLength(total_samples, channels);

    const decoded: Audio[] = [];
    let empty = true;
    onFrame = (frame, bits) => {
      empty = false;
      if (frame.length !== channels || bits !== bitsPerSample) damaged = true;
      else decoded.push({ rateHz: sampleRate, channels: frame.map((x) => toFloat(x, bits)) });
    };
    for (let more = true; more && !damaged;) {
      more =
        flac.FLAC__stream_decoder_process_single(decoder) &&
        flac.FLAC__stream_decoder_get_state(decoder) < END_OF_STREAM;
      yield* decoded.splice(0);
    }
    if (damaged || at < bytes.length) throw new Error('its audio is damaged');
    if (empty) throw new Error('it holds no audio');
  } finally {
    flac.FLAC__stream_decoder_delete(decoder);
  }
}
