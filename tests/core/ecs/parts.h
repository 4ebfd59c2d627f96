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

    static constexpr void describeState(auto& field) {
        field(&Position::x, "x");
        field(&Position::y, "y");
    }
};

using Place = Position<int>;

struct Health {
    static constexpr std::string_view ecsName = "health";
    int points = 100;

    static constexpr void describeState(auto& field) { field(&Health::points, "points"); }
};

/// So large that a few entities fill a chunk.
struct Cargo {
    static constexpr std::string_view ecsName = "cargo";
    std::array<int, 1000> crates{};

    static constexpr void describeState(auto& field) { field(&Cargo::crates, "crates"); }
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

    static constexpr void describeState(auto& field) { field(&Countdown::ticks, "ticks"); }
};

struct Banner {
    static constexpr std::string_view ecsName = "banner";
    std::string motto;

    bool operator==(const Banner&) const = default;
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
