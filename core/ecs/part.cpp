#include "core/ecs/part.h"

#include <fmt/core.h>

#include <atomic>
#include <stdexcept>

namespace muster::ecs {

PartId detail::nextPartId() {
    static std::atomic<std::size_t> count;
    const std::size_t id = count++;
    if (id >= maxPartTypes) {
        throw std::logic_error(fmt::format("a program may use at most {} types of part", maxPartTypes));
    }
    return static_cast<PartId>(id);
}

} // namespace muster::ecs
