export type Samples = Float32Array<ArrayBuffer>;

/** Sound in memory: one array a channel, all of one length. */
export interface Audio {
  channels: Samples[];
  rateHz: number;
}

export function frameCount(audio: Audio): number {
  return audio.channels[0]?.length ?? 0;
}

/** There is one channel, or the same one twice. */
export function fromOneMicrophone(channels: Samples[]): boolean {
  const [one, other] = channels;
  return !one || !other || one.every((sample, i) => sample === other[i]);
}

/** The channel that reaches an ear: a single channel reaches both. */
export function channelAt(channels: Samples[], ear: number): Samples {
  return channels[ear] ?? channels[0] ?? new Float32Array();
}
