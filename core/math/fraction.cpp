#include "core/math/fraction.h"

#include <bit>

namespace muster {

Fraction Fraction::of(std::int64_t part, std::int64_t whole) {
    if (part <= 0 || whole <= 0) {
        return {};
    }
    // Both lose their lowest bits, so that the scaled part fits.
    const int excess =
        std::max(static_cast<int>(std::bit_width(static_cast<std::uint64_t>(whole))) + bits - 63, 0);
    return Fraction((std::min(part, whole) >> excess << bits) / (whole >> excess));
}

} // namespace muster
