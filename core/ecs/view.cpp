#include "core/ecs/view.h"

#include <fmt/core.h>

namespace muster::ecs {

void detail::throwMissingPart(const PartType& type) {
    throw std::logic_error(fmt::format("the entity has no part '{}'", type.name));
}

} // namespace muster::ecs
