// The principal axes of a symmetric matrix: Householder's reduction to a tridiagonal one, then
// the QR algorithm with Wilkinson's shift.
#pragma once

#include "dsp/signal.h"

namespace earshot {

/// Unit eigenvectors, that of the largest eigenvalue first. `rows` is square and symmetric.
Channels eigenvectors(Channels rows);

}  // namespace earshot
