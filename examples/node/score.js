// Scores a voice-like buzz in more and more noise, for typical hearing and a moderate loss.
import { score } from 'earshot';

const rateHz = 16000;
const buzz = Float32Array.from({ length: 2 * rateHz }, (_, i) => {
  const seconds = i / rateHz;
  const sawtooth = ((125 * seconds) % 1) - 0.5;
  return sawtooth * Math.sin(2 * Math.PI * 2 * seconds) ** 2;
});
const reference = { channels: [buzz], rateHz };

for (const listener of ['normal', 'N3']) {
  for (const noise of [0, 0.3, 3]) {
    const noisy = buzz.map((sample) => sample + noise * (Math.random() - 0.5));
    const options = { reference, listener, metrics: ['haspi', 'stoi'], levelDbSpl: 65 };
    const { haspi, stoi } = score({ channels: [noisy], rateHz }, options);
    console.log(JSON.stringify({ listener, noise, haspi, stoi }));
  }
}
