// What a registry is stored against. Stored state names its parts, and holds no shared value: those are
// settings, which whoever loads it supplies.
#pragma once

#include "core/ecs/layout.h"

#include <functional>

namespace muster::ecs {

struct PartCatalog {
    /// Every fragment, tag and chunk fragment that an entity may have.
    std::vector<const PartType*> parts;
    /// Each table has all the shared values of one of these groups.
    std::vector<std::vector<AnyPart>> groups;
    /// A table's place in `groups`.
    std::function<std::size_t(const Layout&)> groupOf;
};

} // namespace muster::ecs
