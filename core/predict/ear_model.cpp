#include "predict/ear_model.h"

#include <algorithm>

#include "dsp/biquad.h"
#include "dsp/equaliser.h"
#include "dsp/interpolate.h"
#include "dsp/window.h"
#include "predict/band_alignment.h"
#include "predict/cochlea.h"

namespace earshot {
namespace {

/// In envelope samples. Sound of over 30 s is taken in stretches of 12 s. Each starts early enough
/// for the hair cells to have adapted, and ends late enough for its bands to be shifted.
constexpr size_t kLongestWhole = 240'000, kStretch = 96'000, kLeadIn = 3200, kLeadOut = 1600;
/// The model lets the processed signal lag by 2 ms, which its bands then make up.
constexpr std::ptrdiff_t kProcessedLag = 48;

std::array<BiquadDesign, 2> middleEar() {
  return {BiquadDesign::firstOrderLowPass(5000, kEarRateHz),
          BiquadDesign::butterworthHighPass(350, kEarRateHz)};
}

void passMiddleEar(Signal& x, Signal& y) {
  Biquad lowPass(middleEar()[0]);
  Biquad highPass(middleEar()[1]);
  for (size_t t = 0; t < x.size(); ++t) {
    const Vec both = highPass(lowPass(Vec{x[t], y[t], 0, 0}));
    x[t] = both[0];
    y[t] = both[1];
    if (t % 12 == 0) {
      lowPass.flush();
      highPass.flush();
    }
  }
}

/// The filter that HASQI puts on its reference. It is not Earshot's NAL-R: it knows six
/// frequencies, has the profound losses' slope, and is too short to follow the low frequencies.
Signal qualityReferenceFilter(const Audiogram& audiogram) {
  constexpr size_t kTaps = 141, kFftSize = 1024;
  constexpr std::array<double, 6> kHz{250, 500, 1000, 2000, 4000, 6000};
  std::array<double, kHz.size()> gainsDb{-17, -8, 1, -1, -2, -2};
  if (std::ranges::none_of(kHz, [&](double hz) { return audiogram.at(hz) > 0; })) return {};
  const double sumDb = audiogram.at(500) + audiogram.at(1000) + audiogram.at(2000);
  const double sharedDb = sumDb > 180 ? 9 + 0.116 * (sumDb - 180) : 0.05 * sumDb;
  for (size_t i = 0; i < kHz.size(); ++i)
    gainsDb[i] = std::max(gainsDb[i] + sharedDb + 0.31 * audiogram.at(kHz[i]), 0.0);

  Spectrum response(kFftSize);
  for (size_t bin = 0; bin <= kFftSize / 2; ++bin) {
    const double hz = (static_cast<double>(bin) + 0.5) * kEarRateHz / kFftSize;
    response.re[bin] = static_cast<float>(dbToGain(interpolate(kHz, gainsDb, hz)));
  }
  Signal centred(kFftSize), taps = hamming(kTaps);
  RealFft::shared(kFftSize).inverse(response, centred);
  for (size_t i = 0; i < kTaps; ++i) taps[i] *= centred[(i + kFftSize - kTaps / 2) % kFftSize];
  return taps;
}

void filterInPlace(Signal& x, ConstSamples taps, std::ptrdiff_t delay) {
  if (!taps.empty()) x = excerpt(convolve(x, taps), delay, x.size());
}

/// The lowest bands are the slowest, and every other waits for them.
LaneDelays waitsOf(const Cochlea& cochlea, size_t firstBand) {
  double longest = 0;
  for (size_t band = 0; band < kLanes; ++band)
    longest = std::max(longest, cochlea.groupDelay(band));
  LaneDelays waits{};
  for (size_t lane = 0; lane < kLanes; ++lane)
    waits[lane] = std::lround((longest - cochlea.groupDelay(firstBand + lane)) / kEnvelopeStep);
  return waits;
}

}  // namespace

double middleEarPower(double hz) {
  const auto delay = std::polar(1.0, -2 * kPi * hz / kEarRateHz);
  return std::norm(middleEar()[0].response(delay) * middleEar()[1].response(delay));
}

EarModel::EarModel(ConstSamples reference, ConstSamples processed, Audiogram audiogram,
                   Params params)
    : reference_(reference),
      processed_(processed),
      audiogram_(std::move(audiogram)),
      params_(params) {
  const auto sounds = [threshold = 0.001F * peak(reference)](float x) {
    return std::abs(x) > threshold;
  };
  const auto first = std::ranges::find_if(reference, sounds);
  const auto end = std::find_if(reference.rbegin(), reference.rend(), sounds).base();
  onset_ = first - reference.begin();
  if (first < end) samples_ = static_cast<size_t>(end - first) / kEnvelopeStep;
}

EarModel::Spectra EarModel::run(const std::function<void(const HeardBands&)>& sink) const {
  // The model knows only the cochlea, so a conductive loss is applied as attenuation.
  const auto conduction =
      EqualiserDesign::of(audiogram_.frequenciesHz, audiogram_.conductionDb(), kEarRateHz);
  const Signal prescription = params_.forQuality ? qualityReferenceFilter(audiogram_) : Signal();
  const Audiogram impaired = audiogram_.sensorineural(), normal{{1000}, {0}};
  Cochlea referenceEar(params_.forQuality ? impaired : normal, samples_), ear(impaired, samples_);

  HeardBands bands;
  const size_t stretches = ceilDiv(samples_, samples_ > kLongestWhole ? kStretch : kLongestWhole);
  // Calls `hear(cochlea, sound, counted, response)` for each side, then `done()`.
  const auto forEachStretchAndBand = [&](auto hear, auto done) {
    for (size_t stretch = 0; stretch < stretches; ++stretch) {
      bands.from = stretch * ceilDiv(samples_, stretches);
      bands.to = std::min(bands.from + ceilDiv(samples_, stretches), samples_);
      bands.start = bands.from - std::min(bands.from, kLeadIn);
      const size_t count = std::min(bands.to + kLeadOut, samples_) - bands.start;
      const std::ptrdiff_t at = onset_ + static_cast<std::ptrdiff_t>(bands.start * kEnvelopeStep);
      Signal x = excerpt(reference_, at, count * kEnvelopeStep);
      Signal y = excerpt(processed_, at - kProcessedLag, x.size());
      filterInPlace(x, prescription, std::ssize(prescription) / 2);
      if (params_.forQuality) filterInPlace(x, conduction.response(), 0);
      filterInPlace(y, conduction.response(), 0);
      passMiddleEar(x, y);
      for (BandResponse* side : {&bands.reference, &bands.processed}) {
        side->db.resize(count);
        side->re.resize(params_.withFineStructure ? count : 0);
        side->im.resize(side->re.size());
      }
      const Cochlea::Counted counted{bands.from - bands.start, bands.to - bands.start};
      for (bands.firstBand = 0; bands.firstBand < kEarBands; bands.firstBand += kLanes) {
        Cochlea::control(x, bands.firstBand, bands.reference.db);
        Cochlea::control(y, bands.firstBand, bands.processed.db);
        hear(referenceEar, x, counted, bands.reference);
        hear(ear, y, counted, bands.processed);
        done();
      }
    }
  };
  const auto measure = [&](Cochlea& cochlea, ConstSamples /*sound*/, Cochlea::Counted counted,
                           const BandResponse& side) {
    cochlea.measureControl(side.db, bands.firstBand, counted);
  };

  if (stretches > 1) forEachStretchAndBand(measure, [] {});
  forEachStretchAndBand(
      [&](Cochlea& cochlea, ConstSamples sound, Cochlea::Counted counted, BandResponse& side) {
        if (stretches == 1) measure(cochlea, sound, counted, side);
        cochlea.compress(sound, bands.firstBand, counted, side);
      },
      [&] {
        alignBands(bands, waitsOf(referenceEar, bands.firstBand));
        referenceEar.transduce(bands.firstBand, bands.reference);
        ear.transduce(bands.firstBand, bands.processed);
        sink(bands);
      });

  Spectra spectra{};
  for (size_t band = 0; band < kEarBands && params_.withFineStructure; ++band) {
    spectra.reference[band] = referenceEar.longTermLevel(band);
    spectra.processed[band] = ear.longTermLevel(band);
  }
  return spectra;
}

}  // namespace earshot
