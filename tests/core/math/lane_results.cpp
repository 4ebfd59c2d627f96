#include "tests/core/math/lane_results.h"

// Highway includes this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "tests/core/math/lane_results.cpp"
#include <hwy/foreach_target.h>

#include "core/math/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace muster::HWY_NAMESPACE {

inline tests::LaneResults resultsFor(Fixed a, Fixed b) {
    const Lanes<Fixed> x = a;
    const Lanes<Fixed> y = b;
    return {(x * y).first(), (x / y).first(), sqrt(x).first(), hypotenuse(x, y).first()};
}

} // namespace muster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace muster {

HWY_EXPORT(resultsFor);

std::vector<tests::LaneResults> tests::laneResults(Fixed a, Fixed b) {
    std::vector<LaneResults> results;
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        results.push_back(HWY_DYNAMIC_DISPATCH(resultsFor)(a, b));
    }
    hwy::SetSupportedTargetsForTest(0);
    return results;
}

} // namespace muster
#endif
