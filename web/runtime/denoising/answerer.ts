// Answers the core's requests with a network, for one continuous sound.
import type { NoiseReducer, WaveformAdapter } from '#core';
import { channelAt, type Samples } from '../audio.ts';
import type { Core } from '../core.ts';
import type { NetworkMessage } from '../messages.ts';
import type { Network, Stream } from './network.ts';

function joined(parts: Samples[]): Samples {
  const whole = new Float32Array(parts.reduce((sum, { length }) => sum + length, 0));
  let end = 0;
  for (const part of parts) whole.set(part, (end += part.length) - part.length);
  return whole;
}

function split(whole: Samples, count: number): Samples[] {
  const size = whole.length / count;
  return Array.from({ length: count }, (_, i) => whole.subarray(i * size, (i + 1) * size));
}

export class Answerer {
  private readonly core: Core;
  private readonly network: Network;
  private readonly rateHz: number;
  private readonly channels: number;
  private readonly hop: number;
  /** A one-channel waveform network runs once for each ear. */
  private readonly streams: Stream[];
  private adapters: WaveformAdapter[] = [];
  /** Each channel's sound that is finished but not yet sent, from frame `answered` on. */
  private finished: Samples[] = [];
  private asked = -1;
  private answered = 0;

  /** The core's memory may grow, so it must not be the one that runs a live engine. */
  constructor(core: Core, network: Network, rateHz: number, channels: number) {
    this.core = core;
    this.network = network;
    this.rateHz = rateHz;
    this.channels = channels;
    this.hop = core.denoiserHop(rateHz);
    const { kind, channels: taken } = network.contract;
    this.streams = Array.from({ length: kind === 'mask' ? 1 : channels / taken }, () =>
      network.stream(),
    );
  }

  /** Overwrites a request with the answers that are ready, which may be for earlier frames. */
  async answer(message: NetworkMessage): Promise<void> {
    const [stream] = this.streams;
    if (!stream || this.network.contract.kind === 'waveform') return this.answerWaveform(message);
    message.data.set(await stream(message.data.slice(0, message.frames * this.network.hopSize)));
  }

  /** Answers what a noise reducer on this thread is waiting for. */
  async serve(reducer: NoiseReducer): Promise<void> {
    const link = reducer[this.network.contract.kind]();
    const frames = link.waitingFrames();
    if (frames === 0) return;
    const message = { frames, firstFrame: link.take(), data: link.transfer().slice() };
    await this.answer(message);
    link.transfer().set(message.data);
    link.deliver(message.firstFrame, message.frames);
  }

  private async answerWaveform(message: NetworkMessage): Promise<void> {
    const { hop, channels, streams } = this;
    if (message.firstFrame !== this.asked) this.startAt(message.firstFrame);
    this.asked += message.frames;
    const hopsOf = (channel: number, frames: number) =>
      split(message.data.subarray(0, frames * channels * hop), frames * channels).filter(
        (_, i) => i % channels === channel,
      );

    const inputs = this.adapters.map((adapter, c) =>
      adapter.toNetwork(joined(hopsOf(c, message.frames))),
    );
    const outputs: Samples[] = [];
    for (const [i, input] of split(joined(inputs), streams.length).entries())
      if (input.length > 0) outputs.push((await streams[i]?.(input)) ?? input);
    const sounds = split(joined(outputs), channels).map((output, c) =>
      joined([channelAt(this.finished, c), this.adapters[c]?.fromNetwork(output) ?? output]),
    );

    message.firstFrame = this.answered;
    message.frames = Math.min(Math.floor((sounds[0]?.length ?? 0) / hop), this.core.linkFrames);
    this.answered += message.frames;
    this.finished = sounds.map((sound, c) => {
      hopsOf(c, message.frames).forEach((to, i) => to.set(sound.subarray(i * hop, (i + 1) * hop)));
      return sound.subarray(message.frames * hop);
    });
  }

  /** At the start, and after frames have been missed. */
  private startAt(frame: number): void {
    this.delete();
    this.adapters = Array.from(
      { length: this.channels },
      () => new this.core.WaveformAdapter(this.rateHz, this.network.contract),
    );
    this.finished = [];
    this.asked = this.answered = frame;
  }

  delete(): void {
    for (const adapter of this.adapters.splice(0)) adapter.delete();
  }
}
