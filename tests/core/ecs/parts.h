// Parts of every kind, for the tests of the ECS.
#pragma once

#include "core/ecs/query.h"

#include <array>
#include <string>

namespace muster::ecs::test {

template <typename Number>
struct Position {
    static constexpr std::string_view ecsName = "position";
    Number x{};
    Number y{};
};

using Place = Position<int>;

struct Health {
    static constexpr std::string_view ecsName = "health";
    int points = 100;
};

/// So large that a few entities fill a chunk.
struct Cargo {
    static constexpr std::string_view ecsName = "cargo";
    std::array<int, 1000> crates{};
};

struct Asleep {
    static constexpr std::string_view ecsName = "asleep";
};

struct Burning {
    static constexpr std::string_view ecsName = "burning";
};

struct Countdown {
    static constexpr std::string_view ecsName = "countdown";
    int ticks = 7;
};

struct Banner {
    static constexpr std::string_view ecsName = "banner";
    std::string motto;

    bool operator==(const Banner&) const = default;
    [[nodiscard]] Hash contentHash() const { return hashBytes(std::as_bytes(std::span(motto))); }
};

template <typename... Terms>
std::vector<Entity> entitiesOf(const Query<Terms...>& query) {
    std::vector<Entity> entities;
    for (const auto chunk : query) {
        entities.insert(entities.end(), chunk.entities().begin(), chunk.entities().end());
    }
    return entities;
}

} // namespace muster::ecs::test
