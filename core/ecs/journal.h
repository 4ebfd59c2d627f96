// A registry's note of the watched parts that came and went, until observers read it.
#pragma once

#include "core/ecs/entity.h"
#include "core/ecs/part.h"

#include <vector>

namespace muster::ecs {

enum class Transition : std::uint8_t { Added, Removed };

struct Journal {
    struct Entry {
        Entity entity;
        PartId part{};
        Transition transition{};
        /// Where a removed fragment's last value starts in `values`.
        std::uint32_t value = 0;
    };

    std::vector<Entry> entries;
    std::vector<std::byte> values;
};

} // namespace muster::ecs
