// How much of an agent to draw, by its size on the screen. The level that an agent is drawn at belongs to
// whoever draws it: a run never knows it.
#pragma once

#include "core/scenario/archetype.h"

#include <array>

namespace muster {

inline constexpr std::size_t renderLevelCount = 5;

/// 0 is the most detailed. `Hidden` follows the last, and suits an agent that has not been drawn yet.
enum class RenderLevelId : std::uint8_t { Hidden = renderLevelCount };

struct RenderLevel {
    float screenSize = 0;
    Representation representation{};
    /// From 0, the fullest, to 4, one quad.
    int mesh = 0;
    /// How many of the idle, walk and attack poses are mixed.
    int blend = 1;

    bool operator==(const RenderLevel&) const = default;
};

/// A shared fragment: archetypes with equal settings share one copy.
struct LodShared {
    static constexpr std::string_view ecsName = "lod";

    std::array<RenderLevel, renderLevelCount> levels;
    float hysteresis = 0;
    int lastLogicLevel = 0;
    /// The CRC32 of the archetype's name: a seed for looks that is the same on every machine. It is no
    /// setting, so equality ignores it, and a shared copy has that of the first archetype to use it.
    std::uint32_t crc = 0;

    /// The first level that the size reaches. An agent gains detail at once, but loses it only when it has
    /// shrunk clearly, so one that hovers at a threshold does not flicker.
    RenderLevelId select(float screenSize, RenderLevelId previous) const {
        std::uint8_t level = 0;
        for (; level < renderLevelCount; ++level) {
            const float slack = level >= indexOf(previous) ? hysteresis : 0;
            if (screenSize >= levels[level].screenSize * (1 - slack)) {
                break;
            }
        }
        return RenderLevelId{level};
    }

    bool operator==(const LodShared& other) const {
        return levels == other.levels && hysteresis == other.hysteresis &&
               lastLogicLevel == other.lastLogicLevel;
    }
};

LodShared makeLodShared(const Archetype& archetype);

/// The share of the view's height that an agent fills, where the view spans `viewHeight` metres: for a
/// perspective camera, 2 tan(field of view / 2) times the distance.
inline float screenSizeOf(float radius, float height, float viewHeight) {
    return std::max(2 * radius, height) / viewHeight;
}

} // namespace muster
