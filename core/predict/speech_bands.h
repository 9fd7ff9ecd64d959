// The bands of the Speech Intelligibility Index, and how much each matters (ANSI S3.5-1997).
#pragma once

#include <array>

namespace earshot {

/// Third octaves (table 3).
inline constexpr auto kSpeechBandHz =
    std::to_array<double>({160, 200, 250, 315, 400, 500, 630, 800, 1000, 1250, 1600, 2000, 2500,
                           3150, 4000, 5000, 6300, 8000});
inline constexpr auto kSpeechBandImportance =
    std::to_array<double>({0.0083, 0.0095, 0.0150, 0.0289, 0.0440, 0.0578, 0.0653, 0.0711, 0.0818,
                           0.0844, 0.0882, 0.0898, 0.0868, 0.0844, 0.0771, 0.0527, 0.0364, 0.0185});
/// The spectrum level, in dB SPL per hertz, of the noise that would mask down to 0 dB HL.
inline constexpr auto kInternalNoiseDb =
    std::to_array<double>({0.6, -1.7, -3.9, -6.1, -8.2, -9.7, -10.8, -11.9, -12.5, -13.5, -15.4,
                           -17.7, -21.2, -24.2, -25.9, -23.6, -15.8, -7.1});

/// Critical bands, with the importance function that Loizou's (2013) programs use.
inline constexpr auto kCriticalBandHz =
    std::to_array<double>({150,  250,  350,  450,  570,  700,  840,  1000, 1170, 1370, 1600,
                           1850, 2150, 2500, 2900, 3400, 4000, 4800, 5800, 7000, 8500});
inline constexpr auto kCriticalBandImportance = std::to_array<double>(
    {0.0192, 0.0312, 0.0926, 0.1031, 0.0735, 0.0611, 0.0495, 0.0440, 0.0440, 0.0490, 0.0486,
     0.0493, 0.0490, 0.0547, 0.0555, 0.0493, 0.0359, 0.0387, 0.0256, 0.0219, 0.0043});

}  // namespace earshot
