#include "dsp/correlation.h"

#include <algorithm>
#include <bit>
#include <ranges>

#include "dsp/fft.h"

namespace earshot {
namespace {

constexpr double kEnvelopeStepSeconds = 0.004;
constexpr double kWaveformReachSeconds = 0.2;
/// More than this adds time and no certainty.
constexpr double kWaveformSeconds = 20;
/// Most pairs are aligned already, and this much of them shows it.
constexpr double kGlimpseSeconds = 0.4;
/// Correlation coefficients that unrelated speech stays below.
constexpr double kAlikeWaveforms = 0.12;
constexpr double kAlikeEnvelopes = 0.6;

/// Correlation by overlap-save: each run of one signal meets a wider run of the other.
struct Blocks {
  Blocks(size_t frames, size_t mostLag)
      : maxLag(mostLag),
        fft(planned(quickestSize(frames, 2 * mostLag))),
        run(fft.size() - 2 * maxLag) {}

  /// A longer transform wastes less on the overlap, but more on its last, part-filled run.
  static size_t quickestSize(size_t frames, size_t overlap) {
    const size_t least =
        std::bit_ceil(std::max<size_t>(overlap + 1 + std::min(overlap + 1, frames), 32));
    const auto work = [=](size_t size) { return (2 * ceilDiv(frames, size - overlap) + 1) * size; };
    return std::ranges::min({least, 2 * least}, {}, work);
  }

  /// The plan for a long sound takes tens of megabytes, and is not kept.
  RealFft& planned(size_t size) {
    if (size <= 65536) return RealFft::shared(size);
    ownFft = std::make_unique<RealFft>(size);
    return *ownFft;
  }

  void transform(ConstSamples a, ConstSamples b, size_t start, Spectrum& ofA, Spectrum& ofB) const {
    const auto from = static_cast<std::ptrdiff_t>(start) - static_cast<std::ptrdiff_t>(maxLag);
    fft.forward(excerpt(a.subspan(start, std::min(run, a.size() - start)), 0, fft.size()), ofA);
    fft.forward(excerpt(b, from, fft.size()), ofB);
  }

  Signal lags(const Spectrum& total) const {
    Signal correlation(fft.size());
    fft.inverse(total, correlation);
    correlation.resize(2 * maxLag + 1);
    return correlation;
  }

  size_t maxLag;
  std::unique_ptr<RealFft> ownFft;
  RealFft& fft;
  size_t run;
};

/// The sum of a[n] b[n + lag], for lags from −`maxLag` to `maxLag`.
Signal crossCorrelation(ConstSamples a, ConstSamples b, size_t maxLag) {
  const Blocks blocks(a.size(), maxLag);
  Spectrum total(blocks.fft.size()), left = total, right = total;
  for (size_t start = 0; start < a.size(); start += blocks.run) {
    blocks.transform(a, b, start, left, right);
    total.addProduct(right, left, true);
  }
  return blocks.lags(total);
}

struct Match {
  std::ptrdiff_t lag;
  double coefficient;
};

Match bestMatch(ConstSamples a, ConstSamples b, size_t maxLag, bool eitherSign) {
  const Signal correlation = crossCorrelation(a, b, maxLag);
  const auto strength = [eitherSign](float x) { return eitherSign ? std::abs(x) : x; };
  const auto best = std::ranges::max_element(correlation, {}, strength);
  return {best - correlation.begin() - static_cast<std::ptrdiff_t>(maxLag),
          strength(*best) / (std::sqrt(energy(a) * energy(b)) + 1e-30)};
}

Signal envelopeOf(ConstSamples x, size_t step) {
  Signal envelope(x.size() / step);
  for (size_t i = 0; i < envelope.size(); ++i) {
    envelope[i] = std::sqrt(dot(&x[i * step], &x[i * step], step));
  }
  return envelope;
}

/// Whether the two match well with no lag, and clearly less at any other peak. A steady tone does
/// not: it would match as well if it were whole periods late.
bool plainlyAligned(ConstSamples a, ConstSamples b, size_t maxLag) {
  constexpr double kLeastCoefficient = 0.5, kMostRivalShare = 0.9;
  const Signal correlation = crossCorrelation(a, b, maxLag);
  const float top = correlation[maxLag];
  if (top <= kLeastCoefficient * std::sqrt(energy(a) * energy(b))) return false;
  size_t from = maxLag, to = maxLag + 1;
  while (from > 0 && correlation[from - 1] > 0 && correlation[from - 1] < correlation[from]) --from;
  while (to < correlation.size() && correlation[to] > 0 && correlation[to] < correlation[to - 1])
    ++to;
  const ConstSamples all = correlation;
  return std::max(peak(all.first(from)), peak(all.subspan(to))) < kMostRivalShare * top;
}

}  // namespace

double correlationAt(ConstSamples a, ConstSamples b, std::ptrdiff_t lag) {
  if (lag < 0) std::swap(a, b);
  b = b.subspan(std::min(static_cast<size_t>(std::abs(lag)), b.size()));
  return product(a.first(std::min(a.size(), b.size())), b);
}

std::vector<std::complex<double>> complexCorrelation(const ComplexSignal& a, const ComplexSignal& b,
                                                     size_t maxLag) {
  const Blocks blocks(a.re.size(), maxLag);
  const Spectrum empty(blocks.fft.size());
  Spectrum aRe = empty, aIm = empty, bRe = empty, bIm = empty;
  Spectrum real = empty, plus = empty, minus = empty;
  for (size_t start = 0; start < a.re.size(); start += blocks.run) {
    blocks.transform(a.re, b.re, start, aRe, bRe);
    blocks.transform(a.im, b.im, start, aIm, bIm);
    real.addProduct(bRe, aRe, true);
    real.addProduct(bIm, aIm, true);
    plus.addProduct(bIm, aRe, true);
    minus.addProduct(bRe, aIm, true);
  }
  const Signal re = blocks.lags(real), added = blocks.lags(plus), taken = blocks.lags(minus);
  std::vector<std::complex<double>> correlation(re.size());
  for (size_t i = 0; i < re.size(); ++i) correlation[i] = {re[i], added[i] - taken[i]};
  return correlation;
}

std::ptrdiff_t envelopeLag(ConstSamples a, ConstSamples b, size_t maxLag) {
  // A search at a lower rate finds the peaks, but blunts sharp ones more than broad ones. So the
  // highest few are compared at the full rate.
  constexpr std::ptrdiff_t kStep = 3, kMostPeaks = 3;
  constexpr float kRivalShare = 0.99F;
  const auto coarse = [](ConstSamples x) {
    Signal sums(x.size() / kStep);
    for (size_t i = 0; i < sums.size(); ++i)
      sums[i] = x[kStep * i] + x[kStep * i + 1] + x[kStep * i + 2];
    return sums;
  };
  const Signal match = crossCorrelation(coarse(a), coarse(b), maxLag / kStep);
  const float highest = std::ranges::max(match);
  std::vector<size_t> peaks;
  for (size_t i = 0; i < match.size(); ++i) {
    const bool top =
        (i == 0 || match[i] > match[i - 1]) && (i + 1 == match.size() || match[i] >= match[i + 1]);
    if (top && match[i] > kRivalShare * highest) peaks.push_back(i);
  }
  std::ranges::sort(peaks, std::greater{}, [&](size_t i) { return match[i]; });
  Match best{0, 0};
  for (const size_t peak : peaks | std::views::take(kMostPeaks)) {
    const std::ptrdiff_t centre =
        kStep * (static_cast<std::ptrdiff_t>(peak) - std::ssize(match) / 2);
    for (std::ptrdiff_t lag = centre - kStep + 1; lag < centre + kStep; ++lag)
      best = std::ranges::max(best, Match{lag, correlationAt(a, b, lag)}, {}, &Match::coefficient);
  }
  return best.lag;
}

std::ptrdiff_t findDelay(ConstSamples reference, ConstSamples processed, double rateHz) {
  const size_t step = framesIn(kEnvelopeStepSeconds, rateHz);
  Signal a = envelopeOf(reference, step);
  if (a.empty() || processed.size() < step) return 0;
  const auto loudest = static_cast<size_t>(std::ranges::max_element(a) - a.begin()) * step;
  const size_t reach = framesIn(kWaveformReachSeconds, rateHz);
  const auto aroundLoudest = [&](ConstSamples x, double seconds, std::ptrdiff_t lag = 0) {
    const size_t frames = std::min(reference.size(), framesIn(seconds, rateHz));
    const size_t at = std::min(loudest - std::min(loudest, frames / 2), reference.size() - frames);
    return excerpt(x, static_cast<std::ptrdiff_t>(at) + lag, frames);
  };
  if (plainlyAligned(aroundLoudest(reference, kGlimpseSeconds),
                     aroundLoudest(processed, kGlimpseSeconds), reach))
    return 0;

  Signal b = envelopeOf(processed, step);
  removeMean(a);
  removeMean(b);
  Match envelopes = bestMatch(a, b, std::max(a.size(), b.size()), false);
  envelopes.lag *= static_cast<std::ptrdiff_t>(step);

  Signal part = aroundLoudest(reference, kWaveformSeconds);
  removeMean(part);
  const auto matchNear = [&](std::ptrdiff_t lag) {
    const Match match =
        bestMatch(part, aroundLoudest(processed, kWaveformSeconds, lag), reach, true);
    return Match{lag + match.lag, match.coefficient};
  };

  // In strong noise the envelopes mislead, so the neighbourhood of zero is always tried.
  Match waveforms = matchNear(0);
  if (2 * static_cast<size_t>(std::abs(envelopes.lag)) > reach) {
    waveforms = std::ranges::max(waveforms, matchNear(envelopes.lag), {}, &Match::coefficient);
  }
  if (waveforms.coefficient > kAlikeWaveforms) return waveforms.lag;
  return envelopes.coefficient > kAlikeEnvelopes ? envelopes.lag : 0;
}

}  // namespace earshot
