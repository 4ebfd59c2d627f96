// A small battle as a pack, and a simulation of it that is driven through muster.h alone.
#pragma once

#include "core/pack/pack.h"
#include "core/scenario/scenario_file.h"
#include "tests/scenes/battle.h"

#include <QTest>
#include <muster/muster.h>

#define VERIFY_OK(call) QVERIFY2((call) == MUSTER_OK, muster_last_error())

namespace muster::tests {

/// Far from the origin. A wall at x = 1020 has a shut gate in it. Agents 0 and 1 stand west of it, and agent
/// 2 on a ramp that rises 1 in 4 to the east. The spawner's crowd is large enough to be split among threads.
inline Battle yard() {
    Scenario scenario = parseScenario(R"({"format": "muster.scenario", "version": 1,
      "map": {"bounds": [980, -30, 1040, 30],
              "obstacles": [{"polygon": [[1020, 2], [1021, 2], [1021, 30], [1020, 30]]},
                            {"polygon": [[1020, -30], [1021, -30], [1021, -2], [1020, -2]]}],
              "gates": {"door": {"polygon": [[1020, -2], [1021, -2], [1021, 2], [1020, 2]], "health": 100}},
              "ramps": [{"from": [1000, 20, 0], "to": [1012, 20, 3]}]},
      "logicLod": {"levels": [{"distance": 100}], "viewers": [{"position": [1000, 0]}]},
      "archetypes": {"walker": {"collider": {"radius": 0.5, "height": 2}, "move": {"speed": 3}},
                     "archer": {"attack": {"damage": 60, "range": 12, "projectile": {}}},
                     "cart": {"move": {"model": "vehicle"}},
                       "hut": {"structure": {"size": [2, 6]}, "collider": {"height": 3}}},
      "teams": [{"team": 1, "name": "Reds", "color": "#c03020"}],
      "variables": [{"name": "mana", "initial": 5}],
      "agents": [{"archetype": "walker", "position": [1000, 0]},
                 {"archetype": "walker", "position": [1010, 0], "yaw": 90},
                 {"archetype": "cart", "position": [1006, 20, 1.5]}],
      "spawners": [{"count": 400, "start": 1000, "archetypes": [{"archetype": "walker"}], "goal": [1010, -15],
                    "generators": [{"shape": "area", "position": [995, -15], "radius": 14}]}],
      "victory": [{"team": 1, "when": {"gateDestroyed": "door"}}]})");
    return *scenes::battleOf(std::move(scenario));
}

inline void must(muster_result result) {
    if (result != MUSTER_OK) {
        qFatal("%s", muster_last_error());
    }
}

inline muster_pack packOf(const Battle& battle) {
    const std::string bytes = packBytes(battle, {});
    muster_pack pack{};
    must(muster_load_pack_from_memory(bytes.data(), bytes.size(), &pack));
    return pack;
}

inline constexpr int walkerType = 0;
inline constexpr int archerType = 1;
inline constexpr int hutType = 3;

/// The yard as a battle, as the bytes of a pack, and as that pack once it is loaded.
struct YardPack {
    YardPack() { must(muster_load_pack_from_memory(bytes.data(), bytes.size(), &pack)); }
    ~YardPack() { muster_destroy_pack(pack); }
    YardPack(const YardPack&) = delete;
    YardPack& operator=(const YardPack&) = delete;

    Battle battle = yard();
    std::string bytes = packBytes(battle, {});
    muster_pack pack{};
};

inline std::string bytesOfState(muster_state state) {
    const void* bytes = nullptr;
    std::size_t size = 0;
    must(muster_state_to_bytes(state, MUSTER_SAVE_STATE_ONLY, &bytes, &size));
    return {static_cast<const char*>(bytes), size};
}

class Game {
public:
    explicit Game(muster_pack pack, const muster_sim_def& def = muster_default_sim_def()) {
        must(muster_create_sim(pack, &def, &sim_));
    }
    ~Game() { muster_destroy_sim(sim_); }
    Game(const Game&) = delete;
    Game& operator=(const Game&) = delete;

    operator muster_sim() const { return sim_; }

    void step(int ticks = 1) const {
        for (; ticks > 0; --ticks) {
            must(muster_step(sim_));
        }
    }

    std::uint64_t hash() const {
        std::uint64_t value = 0;
        must(muster_get_hash(sim_, &value));
        return value;
    }

    muster_status status() const {
        muster_status value = muster_default_status();
        must(muster_get_status(sim_, &value));
        return value;
    }

    muster_agent_info agent(muster_agent id) const {
        muster_agent_info info{};
        must(muster_get_agent(sim_, id, &info));
        return info;
    }

    /// What `function` gives after `arguments`.
    template <typename Item>
    std::vector<Item> read(const auto& function, const auto&... arguments) const {
        const Item* items = nullptr;
        std::size_t count = 0;
        must(function(sim_, arguments..., &items, &count));
        return {items, items + count};
    }

    std::string takeCommands() const {
        const void* bytes = nullptr;
        std::size_t size = 0;
        must(muster_take_commands(sim_, &bytes, &size));
        return {static_cast<const char*>(bytes), size};
    }

    muster_agent spawn(int archetype, int team, muster_vec3 position,
                       muster_control control = MUSTER_CONTROL_OWN) const {
        muster_agent_def def = muster_default_agent_def();
        def.archetype = archetype;
        def.team = team;
        def.position = position;
        def.control = control;
        muster_agent id = MUSTER_NO_AGENT;
        must(muster_spawn_agent(sim_, &def, &id));
        return id;
    }

    /// Steps for up to 30 s. Its kind is -1 if there was none.
    muster_event awaitEvent(muster_event_kind kind) const {
        for (int tick = 0; tick < 900; ++tick) {
            step();
            for (const muster_event& event : read<muster_event>(muster_read_events)) {
                if (event.kind == kind) {
                    return event;
                }
            }
        }
        return {.kind = -1};
    }

private:
    muster_sim sim_{};
};

/// By the quaternion's own formula, v + 2 u x (u x v + w v).
inline Vec3d rotated(const float* quaternion, Vec3d v) {
    const auto across = [](Vec3d a, Vec3d b) {
        return Vec3d{a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
    };
    const Vec3d u{quaternion[0], quaternion[1], quaternion[2]};
    return v + across(u, across(u, v) + v * double{quaternion[3]}) * 2.0;
}

inline bool isNear(muster_vec3 point, muster_vec3 wanted, double tolerance = 0.01) {
    return std::hypot(point.x - wanted.x, point.y - wanted.y, point.z - wanted.z) <= tolerance;
}

} // namespace muster::tests
