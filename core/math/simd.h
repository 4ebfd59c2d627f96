// The choice of instruction set. It changes only the speed.
#pragma once

#include <cstdint>
#include <string_view>

namespace muster {

enum class Simd : std::uint8_t { Best, Scalar };

constexpr std::string_view enumName(Simd simd) {
    switch (simd) {
    case Simd::Best:
        return "best";
    case Simd::Scalar:
        return "scalar";
    }
    return {};
}

} // namespace muster
