#include "core/timeline/stored_world.h"

#include "core/base/input_error.h"
#include "core/sim/file_order.h"
#include "core/world/world_bytes.h"

#include <fmt/core.h>

namespace muster {

std::vector<std::byte> storedWorldBytes(const Battle& battle) {
    std::vector<std::byte> bytes = worldToBytes(*worldInFileOrder(battle));
    if (bytes.size() > storedWorldByteLimit) {
        throw InputError(
            {}, "",
            fmt::format("the baked map is larger than the limit of {} MiB", storedWorldByteLimit >> 20U));
    }
    return bytes;
}

std::shared_ptr<const World> parseStoredWorld(std::string_view bytes, const std::filesystem::path& file) {
    return withGatesByName(
        std::make_shared<const World>(worldFromBytes(std::as_bytes(std::span(bytes)), file)));
}

} // namespace muster
