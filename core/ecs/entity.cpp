#include "core/ecs/entity.h"

#include <fmt/core.h>

namespace muster::ecs {

StaleEntity::StaleEntity(Entity entity)
    : std::logic_error(fmt::format("entity {} with serial {} does not exist", entity.index, entity.serial)) {}

} // namespace muster::ecs
