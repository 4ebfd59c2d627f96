// What a brain may have to answer at once, as bits, so that one test covers any of them.
#pragma once

#include <cstdint>

namespace muster {

enum class AgentFlag : std::uint8_t {
    /// It has fought lately.
    Exposed,
    /// It has been hit since it last looked round.
    Struck,
    /// It has given up pushing against those in its way.
    Waiting,
    /// It is knocked back, falls or is on a link.
    Thrown,
    Stunned,
    Arrived,
    /// It aims at one who is doomed by the shots that were counted before its own.
    WastesShot,
};

struct AgentFlags {
    std::uint8_t bits = 0;

    constexpr bool has(AgentFlag flag) const { return (bits >> static_cast<unsigned>(flag) & 1U) != 0; }
    constexpr bool hasAny(AgentFlags others) const { return (bits & others.bits) != 0; }
    /// With that flag too, if it is `raised`.
    constexpr AgentFlags with(AgentFlag flag, bool raised = true) const {
        return {
            static_cast<std::uint8_t>(bits | static_cast<unsigned>(raised) << static_cast<unsigned>(flag))};
    }

    static constexpr void describeState(auto& field) { field(&AgentFlags::bits, "bits"); }
};

} // namespace muster
