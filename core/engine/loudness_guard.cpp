#include "engine/loudness_guard.h"

#include <algorithm>

namespace earshot {
namespace {

/// The credit's ceiling is the lower, so that the budget has only the edges to deal with.
constexpr double kBudgetDb = 5.9, kCeilingDb = 5;
/// 20 dB under the threshold of hearing, in Pa².
constexpr double kFloorPower = 4e-12;
constexpr double kCreditSeconds = 0.02;
/// Credit is earned this early, because smearing starts a sound early.
constexpr size_t kEarningLeadBlocks = 3;
/// Spending only part of the credit in a block smooths the gain. With any less, typical hearing
/// could not pay for a lone click.
constexpr double kShareToSpend = 0.42;
/// Quick enough that a vowel does not suffer much for the sibilant before it.
constexpr double kReleaseDbPerSecond = 100;

constexpr double kRecentSeconds = 0.7;
/// A change of mode may be this much louder at once.
constexpr double kFreeStepDb = 12;
constexpr double kLowestCeilingDb = -35;
constexpr double kFadeUpDbPerSecond = 10;

/// Any aid makes the odd sibilant too loud, which is not worth a warning.
constexpr double kNoticeableDb = 3;
constexpr double kWarningSeconds = 1;

}  // namespace

LoudnessGuard::LoudnessGuard(double rateHz, size_t blockFrames)
    : gain_(kEars, blockFrames, rateHz, kReleaseDbPerSecond),
      blockSeconds_(static_cast<double>(blockFrames) / rateHz),
      floorEnergy_(kFloorPower * static_cast<double>(blockFrames)),
      ceilingDb_(kCeilingDb),
      budgets_{SpanBudget(rateHz, blockFrames, kBudgetDb, kFloorPower),
               SpanBudget(rateHz, blockFrames, kBudgetDb, kFloorPower)} {}

void LoudnessGuard::process(Channels& heard, const Channels& typical, const Channels& ahead,
                            float addedDb) noexcept {
  ceilingDb_ = std::min(ceilingDb_ + kFadeUpDbPerSecond * blockSeconds_, kCeilingDb);
  const double ceiling = dbToGain(2 * ceilingDb_);
  std::array<double, kEars> wanted{};
  double byCredit = 1, byBudget = 1;
  for (size_t ear = 0; ear < kEars; ++ear) {
    SpanBudget& budget = budgets_[ear];
    wanted[ear] = energy(heard[ear]) + 1e-30;
    byBudget = std::min(byBudget, budget.advance(heard[ear], typical[ear], ahead[ear]));
    credit_[ear] *= 1 - blockSeconds_ / kCreditSeconds;
    credit_[ear] += ceiling * (budget.typicalEnergy(kEarningLeadBlocks) + floorEnergy_);
    byCredit = std::min(byCredit, kShareToSpend * credit_[ear] / wanted[ear]);
  }

  const double gain = gain_.process(heard, static_cast<float>(std::sqrt(byCredit)),
                                    static_cast<float>(std::sqrt(byBudget)));
  double earned = 0, spent = 0;
  for (size_t ear = 0; ear < kEars; ++ear) {
    const double cost = gain * gain * wanted[ear];
    credit_[ear] -= cost;
    budgets_[ear].spend(gain * gain);
    earned += budgets_[ear].typicalEnergy(0);
    spent += cost;
  }
  remember(earned, spent,
           std::max(0.0, -gainToDb(byCredit) / 2 - (kCeilingDb - ceilingDb_) - addedDb));
}

void LoudnessGuard::remember(double typical, double heard, double reductionDb) noexcept {
  warningSeconds_ -= blockSeconds_;
  // Silence says nothing about how loud a mode is.
  if (typical < 100 * floorEnergy_) return;
  const double memory = 1 - blockSeconds_ / kRecentSeconds;
  recentHeard_ = memory * recentHeard_ + heard;
  recentTypical_ = memory * recentTypical_ + typical;
  // The floor keeps the mean out of the denormals.
  recentReductionDb_ = std::lerp(recentReductionDb_, reductionDb + 1e-9, typical / recentTypical_);
  if (reductionDb > 0 && recentReductionDb_ > kNoticeableDb) warningSeconds_ = kWarningSeconds;
}

void LoudnessGuard::fadeUpFromHere() noexcept {
  recentReductionDb_ = 0;
  if (recentTypical_ == 0) return;
  const double recentDb = gainToDb(recentHeard_ / recentTypical_) / 2;
  const double loweredDb = std::min(ceilingDb_, std::max(recentDb + kFreeStepDb, kLowestCeilingDb));
  // What the quiet mode left unspent would otherwise pay for a burst.
  for (double& credit : credit_) credit *= dbToGain(2 * (loweredDb - ceilingDb_));
  ceilingDb_ = loweredDb;
}

void LoudnessGuard::fadeUpFromLowest() noexcept {
  ceilingDb_ = kLowestCeilingDb;
  credit_.fill(0);
}

void LoudnessGuard::restart() noexcept {
  gain_.reset();
  for (SpanBudget& budget : budgets_) budget.reset();
  credit_.fill(0);
  warningSeconds_ = 0;
  fadeUpFromHere();
}

}  // namespace earshot
