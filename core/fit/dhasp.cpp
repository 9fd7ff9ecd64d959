#include "fit/dhasp.h"

#include <utility>

#include "aid/level_detector.h"
#include "fit/statistics.h"

namespace earshot {
namespace {

constexpr size_t kPoints = FittingSpace::kPoints, kSize = FittingSpace::kSize;

/// In units of the loss, which is a correlation. The last makes gain that does not help go away.
constexpr double kRoughnessCost = 1e-6, kGainCost = 5e-5;

/// From halfway, the step shrinks to nothing.
constexpr float kFirstStepDb = 2;
/// A restrained objective's step for each unit of gradient, and its share of the step before.
constexpr float kDbPerSlope = 300, kMomentum = 0.6F;
/// By now the gains are near their last values, and can still move by several dB.
constexpr size_t kCalibratedStep = 18;

double differentiated(const Tensor& value, const Tensor& variables, Dhasp::Parameters& gradient) {
  value.differentiate();
  for (size_t i = 0; i < gradient.size(); ++i) gradient[i] = variables.gradient(i);
  return value.number();
}

/// Carries values at `hz`, which start at row `first` of `rows`, to the spectrogram's bands.
Tensor interpolation(std::span<const double> hz, size_t first, size_t rows) {
  return Tensor::constant(rows, kFitBands, [&](size_t row, size_t band) {
    std::vector<double> one(hz.size());
    if (row >= first && row - first < hz.size()) one[row - first] = 1;
    return interpolateOctaves(hz, one, earBandCentreHz(band));
  });
}

Signal tilted(const Signal& speech, std::span<const double> hz, std::span<const double> db) {
  return excerpt(convolve(speech, EqualiserDesign::of(hz, db, kFitRateHz).response()), 0,
                 speech.size());
}

/// Talkers differ most in their sibilants, and recruitment magnifies the difference. A fitting
/// must not be too loud for a brighter talker either, and the steeper the recruitment, the wider
/// the margin has to be.
Signal brighter(const Signal& speech, const Audiogram& audiogram) {
  const double expansion = expansionOf(static_cast<float>(audiogram.sensorineural().at(4000)));
  const double db = std::min(6 + 0.5 * expansion, 10.0);
  return tilted(speech, std::array{1200.0, 4000.0, 6000.0}, std::array{0.0, db + 4, db + 2});
}

/// Nor for one whose voice lies mostly in its lowest harmonics.
Signal fuller(const Signal& speech) {
  return tilted(speech, std::array{250.0, 500.0, 1000.0}, std::array{3.0, -1.0, -3.0});
}

}  // namespace

Dhasp::Dhasp(const Objective& objective, const Audiogram& audiogram,
             const std::vector<Sound>& sounds, const Compression& speed)
    : objective_(objective),
      space_(objective, audiogram, speed),
      audition_(audiogram),
      simulate_(audiogram, audition_.model()),
      parameters_(space_.start()) {
  if (!audiogram.hasLoss()) {
    steps_ = kSteps;
    return;
  }
  for (const double dbSpl : {kSoftDbSpl, kMediumDbSpl, kLoudDbSpl}) {
    if (!objective.compressive && dbSpl != kMediumDbSpl) continue;
    const auto atLevel = [dbSpl](Signal x) {
      scale(x, dbToGain(dbSpl - kMediumDbSpl));
      return x;
    };
    for (const Sound& sound : sounds)
      addCase(atLevel(sound.clean), atLevel(sound.heard), audiogram);
    if (objective.restrained && dbSpl == kMediumDbSpl) {
      addCase({}, brighter(sounds.front().clean, audiogram), audiogram);
      addCase({}, fuller(sounds.front().clean), audiogram);
    }
  }
}

void Dhasp::addCase(Signal clean, Signal heard, const Audiogram& audiogram) {
  Condition& condition = conditions_.emplace_back();
  condition.power = spectrogramOf(heard);
  if (!clean.empty())
    condition.loss = objective_.prepare({spectrogramOf(clean), audiogram, simulate_});
  if (objective_.compressive) addSteering(condition, heard);
  if (objective_.restrained) {
    cases_.push_back(audition_.caseOf(std::move(clean), std::move(heard), space_.prescription()));
    calibrate(condition, cases_.back().prescribedDb);
  } else {
    cases_.push_back({std::move(clean), std::move(heard)});
  }
}

void Dhasp::addSteering(Condition& condition, ConstSamples heard) const {
  // The aid measures its input, so the levels that steer it do not depend on the gains.
  const CompressionLaw law = CompressionLaw::of(fitting(), 1 / (4 * kFitFramesPerSecond));
  LevelDetector detector(kFitRateHz);
  const size_t frames = condition.power.rows();
  Signal softness(frames * kAidBands), loudness(softness.size());
  for (size_t block = 0; block < 4 * (frames + 1); ++block) {
    const BandValues& levels =
        detector.process(heard.subspan(block * kFitHop / 4, kFitHop / 4), law);
    // A frame's middle is four blocks in, and the aid's delay lets it see two more.
    if (block < 5 || block % 4 != 1) continue;
    for (size_t group = 0; group < kAidGroups; ++group) {
      const size_t at = (block - 5) / 4 * kAidBands + group * kLanes;
      store(&softness[at], law.softness(group, levels[group]));
      store(&loudness[at], CompressionLaw::loudness(levels[group]));
    }
  }
  const Tensor toBands = interpolation(kAidBandHz, 0, kAidBands);
  condition.softness = matmul(Tensor::constant(kAidBands, softness), toBands);
  condition.loudness = matmul(Tensor::constant(kAidBands, loudness), toBands);
}

Tensor Dhasp::aided(const Condition& condition, const Tensor& parameters) const {
  static const Tensor medium = interpolation(FittingSpace::kFrequenciesHz, 0, kSize);
  static const Tensor soft =
      interpolation(FittingSpace::kFrequenciesHz, FittingSpace::kSoft, kSize);
  static const Tensor loud =
      interpolation(FittingSpace::kFrequenciesHz, FittingSpace::kLoud, kSize);
  Tensor gainDb = matmul(parameters, medium);
  if (objective_.compressive) {
    gainDb = max(gainDb + matmul(parameters, soft) * condition.softness -
                     matmul(parameters, loud) * condition.loudness,
                 0);
  }
  return condition.power * dbToPower(gainDb);
}

Tensor Dhasp::restraint(const Tensor& parameters) const {
  static const Tensor differences = Tensor::constant(kSize, kSize, [](size_t from, size_t to) {
    return to % FittingSpace::kStride + 1 < kPoints
               ? static_cast<int>(from == to + 1) - static_cast<int>(from == to)
               : 0;
  });
  static const Tensor mediumGains = Tensor::constant(
      1, kSize, [](size_t /*row*/, size_t i) { return i < kPoints ? 1.0 / kPoints : 0; });
  const Tensor bends = matmul(parameters - Tensor::constant(kSize, space_.start()), differences);
  return kRoughnessCost * total(bends * bends) + kGainCost * total(parameters * mediumGains);
}

double Dhasp::evaluate(size_t index, const Parameters& parameters, Parameters& gradient) const {
  const Condition& condition = conditions_[index];
  const Tensor variables = Tensor::variable(parameters);
  Tensor loss = condition.loss ? condition.loss(aided(condition, variables)) : 0;
  if (objective_.restrained) loss = loss + restraint(variables);
  return differentiated(loss, variables, gradient);
}

double Dhasp::excessLoudness(size_t index, const Parameters& parameters,
                             Parameters& gradient) const {
  const Condition& condition = conditions_[index];
  const Tensor variables = Tensor::variable(parameters);
  const Tensor level = weightedLevel(simulate_(aided(condition, variables)), aWeightingDb);
  return differentiated(level, variables, gradient) + condition.shortfallDb - cases_[index].limitDb;
}

/// A penalty on loudness would not do: HASPI can gain more from it than any fixed price.
void Dhasp::stepWithinLimits(const Parameters& gradient, float pace) {
  std::vector<Limit<kSize>> limits = space_.limitsAt(parameters_);
  for (size_t index = 0; index < conditions_.size(); ++index) {
    Limit<kSize>& limit = limits.emplace_back();
    limit.room = static_cast<float>(-excessLoudness(index, parameters_, limit.slopes));
  }
  for (size_t i = 0; i < kSize; ++i)
    lastMove_[i] = kMomentum * lastMove_[i] - pace * kDbPerSlope * gradient[i];
  lastMove_ = projected(lastMove_, limits, pace * kFirstStepDb);
  std::ranges::transform(parameters_, lastMove_, parameters_.begin(), std::plus{});
}

/// `simulatedDb` is the real simulator's level with the present gains.
void Dhasp::calibrate(Condition& condition, double simulatedDb) const {
  const Tensor output = aided(condition, Tensor::constant(kSize, parameters_));
  condition.shortfallDb = simulatedDb - weightedLevel(simulate_(output), aWeightingDb).number();
}

bool Dhasp::step() {
  if (steps_ == kSteps) return false;
  Parameters gradient{};
  for (size_t index = 0; index < conditions_.size(); ++index) {
    Parameters part{};
    evaluate(index, parameters_, part);
    std::ranges::transform(gradient, part, gradient.begin(), std::plus{});
  }
  const float progress = static_cast<float>(steps_++) / kSteps;
  const float pace = std::min(1.0F, 2 * (1 - progress));
  if (objective_.restrained)
    stepWithinLimits(gradient, pace);
  else
    adam_.step(parameters_, gradient, pace * kFirstStepDb);
  parameters_ = space_.constrained(parameters_);
  if (objective_.restrained && steps_ == kCalibratedStep) {
    for (size_t i = 0; i < cases_.size(); ++i)
      calibrate(conditions_[i], audition_.simulatedDb(cases_[i].heard, fitting()));
  }
  if (objective_.restrained && steps_ == kSteps) {
    const auto chosen = audition_.choose(space_, cases_, parameters_, objective_.compressive);
    parameters_ = chosen.value_or(space_.start());
    keepsPrescription_ = !chosen;
  }
  return steps_ < kSteps;
}

}  // namespace earshot
