"""Prepares web/sounds from Debian's packages and from Piper's synthetic voices."""

import argparse
import json
import subprocess
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download
from piper import PiperVoice, SynthesisConfig
from scipy import signal

from ..compare.earshot import Sound
from ..compare.material import read, resample, speech_shaped_noise

OUT = Path("web/sounds")
VOICES = {
    "higher": "en/en_US/ljspeech/medium/en_US-ljspeech-medium",
    "lower": "en/en_US/john/medium/en_US-john-medium",
}
VOICE_HZ = 22050
NOISE_HZ = 32000


def unit(x: Sound) -> Sound:
    return np.asarray(x / np.std(x))


def sign_as_lame(path: Path) -> None:
    """Firefox and WebKit trim the encoder's delay and padding only if the tag has its name."""
    data = bytearray(path.read_bytes())
    tag = data.index(b"Lavf lame")
    data[tag : tag + 9] = b"LAME3.100"
    # The tag ends with a CRC-16 of all that comes before.
    crc = 0
    for byte in data[: tag + 34]:
        crc ^= byte
        for _ in range(8):
            crc = crc >> 1 ^ (0xA001 if crc & 1 else 0)
    data[tag + 34 : tag + 36] = crc.to_bytes(2)
    path.write_bytes(data)


def write(name: str, x: Sound, rate: int, kbps: int) -> None:
    """MP3, because every browser decodes it. Earshot sets the level when it loads a sound."""
    command = f"ffmpeg -v error -y -f f64le -ar {rate} -i - -b:a {kbps}k -bitexact -id3v2_version 0"
    subprocess.run(
        [*command.split(), OUT / f"{name}.mp3"],
        input=(0.7 * x / np.abs(x).max()).tobytes(),
        check=True,
    )
    sign_as_lame(OUT / f"{name}.mp3")


def decode(data: bytes, start: float = 0, seconds: float = 60) -> Sound:
    """The left channel: mixing a spaced pair of microphones would colour the sound."""
    command = f"ffmpeg -v error -i - -ss {start} -t {seconds} -af pan=mono|c0=c0"
    command += f" -ar {NOISE_HZ} -f f64le -"
    return np.frombuffer(
        subprocess.run(command.split(), input=data, capture_output=True, check=True).stdout
    )


def speak(
    voice: PiperVoice, sentences: list[str], pause: float
) -> tuple[Sound, list[dict[str, object]]]:
    """Every sentence at one level, with its start and end in seconds."""
    parts: list[Sound] = []
    captions: list[dict[str, object]] = []
    gap = np.zeros(round(pause / 2 * VOICE_HZ))
    for text in sentences:
        chunks = voice.synthesize(text, SynthesisConfig(length_scale=1.05))
        x = np.concatenate([chunk.audio_float_array for chunk in chunks]).astype(np.float64)
        loud = np.flatnonzero(np.abs(x) > 0.01 * np.abs(x).max())
        x = x[max(0, loud[0] - 400) : loud[-1] + 800]
        edge = np.minimum(1, np.minimum(np.arange(len(x)), np.arange(len(x))[::-1]) / 200)
        start = sum(map(len, parts)) / VOICE_HZ
        parts += [gap, unit(x * edge), gap]
        captions.append(
            {
                "text": text,
                "start": round(start, 2),
                "end": round(sum(map(len, parts)) / VOICE_HZ, 2),
            }
        )
    return like_average_speech(np.concatenate(parts)), captions


def like_average_speech(x: Sound) -> Sound:
    """Equalised to the long-term spectrum of Byrne et al. (1994), in octaves from 250 Hz.

    Prescriptions and predictions assume that spectrum, and the voices stray from it by 7 dB.
    """
    target_db = np.array([64.6, 66.4, 59.6, 54.7, 50.5, 48.6])
    centres = 250 * 2.0 ** np.arange(len(target_db))
    hz, spectrum = np.fft.rfftfreq(len(x), 1 / VOICE_HZ), np.fft.rfft(x)
    for _ in range(4):
        edges = np.append(centres, 2 * centres[-1]) / np.sqrt(2)
        miss_db = target_db - 10 * np.log10(
            np.histogram(hz, edges, weights=np.abs(spectrum) ** 2)[0]
        )
        spectrum *= 10 ** (np.interp(np.log(hz + 1), np.log(centres), miss_db - miss_db[1]) / 20)
    return unit(np.fft.irfft(spectrum, len(x)))


def make_fitting_sounds(rng: np.random.Generator) -> None:
    """What general fittings are optimised on: both voices in turn, and noise like them."""
    turn = 3 * VOICE_HZ
    voices = [unit(read(OUT / f"exercise-{name}.mp3", VOICE_HZ)[: 4 * turn]) for name in VOICES]
    speech = np.where(np.arange(4 * turn) // turn % 2 == 0, *voices)
    write("average-speech", speech, VOICE_HZ, 64)
    write("steady", speech_shaped_noise(speech, rng)[: 9 * VOICE_HZ], VOICE_HZ, 56)


def make_speech() -> None:
    sentences = json.loads(Path(__file__).with_name("sentences.json").read_text(encoding="utf-8"))
    captions, others = {}, []
    for name, path in VOICES.items():
        hf_hub_download("rhasspy/piper-voices", f"{path}.onnx.json")
        voice = PiperVoice.load(hf_hub_download("rhasspy/piper-voices", f"{path}.onnx"))
        x, captions[f"talker-{name}"] = speak(voice, sentences["scene"], 0.3)
        write(f"talker-{name}", x, VOICE_HZ, 56)
        x, captions[f"exercise-{name}"] = speak(voice, sentences["exercise"], 0.5)
        write(f"exercise-{name}", x, VOICE_HZ, 56)
        others.append(speak(voice, sentences["other"], 0.2)[0])
        write(f"other-{name}", others[-1], VOICE_HZ, 48)
    (OUT / "captions.json").write_text(json.dumps(captions, indent=2) + "\n", encoding="utf-8")

    # No package has children's chatter, so the voices are raised in pitch to stand in for it.
    children = [resample(others[i], speed, 100) for i, speed in [(0, 118), (0, 132), (1, 165)]]
    write("children", np.sum([np.resize(x, 19 * VOICE_HZ) for x in children], axis=0), VOICE_HZ, 48)


def repeated(x: Sound, period: float, times: int) -> Sound:
    frames = round(period * NOISE_HZ)
    x = x[:frames] * np.minimum(1, np.arange(min(len(x), frames))[::-1] / 1000)
    return np.tile(np.pad(x, (NOISE_HZ // 5, frames - len(x))), times)


def make_recordings(root: Path, rng: np.random.Generator) -> None:
    share = root / "usr/share"

    def blanket(name: str, start: float) -> Sound:
        resource = f"/com/rafaelmardojai/Blanket/sounds/{name}.ogg"
        command = ["gresource", "extract", str(share / "blanket/blanket.gresource"), resource]
        return decode(subprocess.run(command, capture_output=True, check=True).stdout, start, 19)

    # Half of this recording's power is rumble, which would count in the SNR and mask nothing.
    without_rumble = signal.butter(2, 300, "high", fs=NOISE_HZ, output="sos")
    write("cafe", signal.sosfilt(without_rumble, blanket("coffee-shop", 0)), NOISE_HZ, 64)
    write("street", blanket("city", 2), NOISE_HZ, 56)
    write("rain", blanket("rain", 10), NOISE_HZ, 64)
    write("birds", blanket("birds", 10), NOISE_HZ, 64)
    write("music", decode(next(share.rglob("Coherence.ogg")).read_bytes(), 100, 19), NOISE_HZ, 80)
    alarm = decode((share / "sounds/freedesktop/stereo/alarm-clock-elapsed.oga").read_bytes())
    write("alarm", alarm, NOISE_HZ, 64)
    baby = decode((share / "scratch/Media/Sounds/Human/BabyCry.mp3").read_bytes())
    write("baby", repeated(baby, len(baby) / NOISE_HZ + 0.3, 1), NOISE_HZ, 56)
    bell = decode((share / "sonic-pi/samples/perc_bell.flac").read_bytes(), 0, 3)
    ding, dong = resample(bell, 1, 2), np.pad(resample(bell, 2, 5), (NOISE_HZ // 2, 0))
    write("doorbell", repeated(ding + dong[: len(ding)], 3, 1), NOISE_HZ, 56)

    # A quiet room's ventilation: noise that falls by 6 dB an octave above 200 Hz.
    hz = np.fft.rfftfreq(7 * VOICE_HZ, 1 / VOICE_HZ)
    shape = hz / (hz**2 + 200**2)
    write(
        "room", np.fft.irfft(np.fft.rfft(rng.standard_normal(7 * VOICE_HZ)) * shape), VOICE_HZ, 40
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("root", type=Path, help="where the packages were unpacked with dpkg -x")
    make_recordings(parser.parse_args().root, np.random.default_rng(0))
    make_speech()
    make_fitting_sounds(np.random.default_rng(1))


if __name__ == "__main__":
    main()
