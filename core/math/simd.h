// The choice of instruction set. It changes only the speed.
#pragma once

#include <cstdint>

namespace muster {

enum class Simd : std::uint8_t { Best, Scalar };

} // namespace muster
