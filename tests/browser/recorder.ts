// A recorder on a page's loudspeakers. It hears the graph, so a busy machine leaves no gaps in it.

/** A file on the page's own host, because the page's policy allows no other script. */
export const RECORDER_PATH = '/recorder.js';

export const RECORDER_WORKLET = `registerProcessor('recorder', class extends AudioWorkletProcessor {
  ears = [new Float32Array(2048), new Float32Array(2048)];
  filled = 0;
  process([input]) {
    this.ears.forEach((ear, i) => ear.set(input[i] ?? new Float32Array(128), this.filled));
    this.filled = (this.filled + 128) % 2048;
    if (this.filled === 0) this.port.postMessage([this.ears, currentFrame + 128]);
    return true;
  }
})`;

/** Run it before Play. `window.onSound` may be replaced, to keep less than every sample. */
export const RECORDER = `{
  const connect = AudioNode.prototype.connect;
  window.recorded = [[], []];
  window.onSound = (ears) => ears.forEach((ear, i) => window.recorded[i].push(...ear));
  AudioNode.prototype.connect = function (target, ...rest) {
    if (target instanceof AudioDestinationNode) {
      window.audio = this.context;
      window.recorded = [[], []];
      const ready = this.context.audioWorklet.addModule('${RECORDER_PATH}').then(() => {
        const recorder = new AudioWorkletNode(this.context, 'recorder');
        recorder.port.onmessage = ({ data: [ears, frame] }) => {
          // On a busy machine, sound from before a recording began can arrive after it.
          if (window.audio !== this.context || frame - 2048 < this.context.recordFromFrame) return;
          window.onSound(ears);
          window.recordedUntilFrame = frame;
        };
        // Its output is silent. Not every browser runs a node that leads nowhere.
        connect.call(connect.call(this, recorder), target);
      });
      // So that it misses nothing, however busy the machine is.
      this.context.resume = () => ready.then(() => AudioContext.prototype.resume.call(this.context));
    }
    return connect.call(this, target, ...rest);
  };
}`;
