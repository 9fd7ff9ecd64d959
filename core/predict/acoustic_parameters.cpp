#include "predict/acoustic_parameters.h"

#include <algorithm>

#include "listener/level.h"

namespace earshot {
namespace {

using enum VoiceFrame::Descriptor;

std::vector<double> trackOf(std::span<const VoiceFrame> frames, size_t descriptor) {
  std::vector<double> track;
  for (const VoiceFrame& frame : frames) {
    if (descriptor < kPitchSemitones || frame.voiced()) track.push_back(frame.values[descriptor]);
  }
  return track;
}

std::array<double, 3> percentilesOf(std::vector<double> track) {
  std::array<double, 3> found{};
  for (size_t i = 0; i < found.size() && !track.empty(); ++i) {
    const auto place = track.begin() + static_cast<std::ptrdiff_t>((2 + 3 * i) * track.size() / 10);
    std::ranges::nth_element(track, place);
    found[i] = *place;
  }
  return found;
}

}  // namespace

Signal AcousticParameters::values() const {
  const std::array rest{voicedShare, voicedRunsPerSecond, loudnessRisesPerSecond, levelDbSpl};
  Signal all;
  using Part = std::span<const double>;
  for (const Part part :
       {Part(means), Part(deviations), Part(loudness), Part(pitchSemitones), Part(rest)}) {
    for (const double value : part) all.push_back(static_cast<float>(value));
  }
  return all;
}

AcousticParameters acousticParameters(ConstSamples pascals) {
  const std::vector<VoiceFrame> frames = voiceFrames(pascals);
  AcousticParameters found;
  if (frames.empty()) return found;
  for (size_t i = 0; i < kDescriptors; ++i) {
    const std::vector<double> track = trackOf(frames, i);
    const auto count = static_cast<double>(track.size());
    for (const double value : track) found.means[i] += value / count;
    double variance = 0;
    for (const double value : track) variance += std::pow(value - found.means[i], 2) / count;
    found.deviations[i] = std::sqrt(variance);
  }
  found.loudness = percentilesOf(trackOf(frames, kLoudness));
  found.pitchSemitones = percentilesOf(trackOf(frames, kPitchSemitones));

  const double share = 1 / static_cast<double>(frames.size());
  bool wasVoiced = false, wasLoud = false;
  for (const VoiceFrame& frame : frames) {
    // A rise must pass from well under the mean to well over it, so that noise does not count.
    const bool loud = frame.values[kLoudness] > found.means[kLoudness] * (wasLoud ? 0.9 : 1.1);
    if (loud && !wasLoud) found.loudnessRisesPerSecond += share / kVoiceHopSeconds;
    if (frame.voiced() && !wasVoiced) found.voicedRunsPerSecond += share / kVoiceHopSeconds;
    if (frame.voiced()) found.voicedShare += share;
    wasVoiced = frame.voiced();
    wasLoud = loud;
  }
  const double meanSquare = energy(pascals) / static_cast<double>(pascals.size());
  found.levelDbSpl = std::max(0.0, pascalsToDbSpl(std::sqrt(meanSquare)));
  return found;
}

}  // namespace earshot
