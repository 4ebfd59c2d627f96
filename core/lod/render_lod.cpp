#include "core/lod/render_lod.h"

#include <boost/crc.hpp>

namespace muster {

LodShared makeLodShared(const Archetype& archetype) {
    const auto level = [](const auto& fields) {
        return RenderLevel{static_cast<float>(fields.screenSize), fields.representation, fields.mesh,
                           fields.blend};
    };
    const Lod& lod = archetype.lod;
    boost::crc_32_type crc;
    crc.process_bytes(archetype.name.data(), archetype.name.size());
    return {.levels = {level(lod.level0), level(lod.level1), level(lod.level2), level(lod.level3),
                       level(lod.level4)},
            .hysteresis = static_cast<float>(lod.hysteresis),
            .lastLogicLevel = lod.lastLogicLevel,
            .crc = crc.checksum()};
}

} // namespace muster
