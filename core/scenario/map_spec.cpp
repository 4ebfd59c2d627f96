#include "core/scenario/map_spec.h"

#include <algorithm>

namespace muster {

std::vector<AreaCost> MapSpec::allAreaKinds() const {
    std::vector<AreaCost> kinds{{"plain", 1}, {"road", 0.7}, {"mud", 3}, {"water", 6}};
    for (const AreaCost& kind : areaKinds) {
        if (const auto known = std::ranges::find(kinds, kind.name, &AreaCost::name); known != kinds.end()) {
            *known = kind;
        } else {
            kinds.push_back(kind);
        }
    }
    return kinds;
}

} // namespace muster
