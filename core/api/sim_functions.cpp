// muster.h: the allocator, making and stepping a simulation, and rollback.
#include "core/api/objects.h"
#include "core/base/large_blocks.h"
#include "core/scenario/schema.h"

using namespace muster;
using namespace muster::api;

namespace {

JobSystem jobSystemOf(const muster_sim_def& def) {
    if (def.parallel_for == nullptr) {
        return {};
    }
    return [def](std::size_t count, std::size_t grain, const RangeWork& work) {
        const auto task = [](std::size_t begin, std::size_t end, void* context) {
            (*static_cast<const RangeWork*>(context))(begin, end);
        };
        def.parallel_for(count, grain, task, const_cast<RangeWork*>(&work), def.user);
    };
}

std::function<void(const char*)> profilerOf(const muster_sim_def& def) {
    if ((def.begin_zone == nullptr) != (def.end_zone == nullptr)) {
        refuseArgument("begin_zone", "and end_zone must both be given, or neither");
    }
    if (def.begin_zone == nullptr) {
        return {};
    }
    return [def](const char* name) {
        name != nullptr ? def.begin_zone(name, def.user) : def.end_zone(def.user);
    };
}

GameRun::Settings settingsOf(const muster_sim_def& def, const SimSettings& ofPack) {
    constexpr int mostThreads = 1024;
    constexpr std::array roles{ecs::Role::Standalone, ecs::Role::Server, ecs::Role::Client};
    const std::array maths{ofPack.math, MathMode::Float, MathMode::Fixed};
    const std::uint64_t seed = def.has_seed != 0 ? def.seed : ofPack.seed;
    within(static_cast<double>(seed), schemaOf<SimSettings>().find("seed")->range, "seed");
    return {.math = maths.at(within(def.math, 0, MUSTER_MATH_FIXED, "math")),
            .seed = seed,
            .options = {.threads = within(def.threads, 0, mostThreads, "threads"),
                        .role = roles.at(within(def.role, 0, MUSTER_ROLE_CLIENT, "role")),
                        .jobs = jobSystemOf(def),
                        .onProcessor = profilerOf(def)},
            .interpolates = def.no_interpolation == 0};
}

} // namespace

muster_result muster_set_allocator(muster_allocate* allocate, muster_release* release, void* user) {
    return guarded([&] {
        if ((allocate == nullptr) != (release == nullptr)) {
            refuseArgument("allocate", "and release must both be given, or neither");
        }
        if (!setBlockAllocator({allocate, release, user})) {
            throw Refusal(MUSTER_ERROR_STATE, "a pack, a simulation or a state still holds memory");
        }
    });
}

muster_result muster_create_sim(muster_pack pack, const muster_sim_def* def, muster_sim* sim) {
    return guarded([&] {
        muster_sim& out = required(sim, "sim");
        const auto battle = objects().packs.at(pack);
        const GameRun::Settings settings = settingsOf(
            definitionIn(def, MUSTER_SIZE_THROUGH(muster_sim_def, no_interpolation)), battle->scenario.sim);
        out = objects().sims.add(std::make_shared<SimObject>(battle, settings, nullptr));
    });
}

muster_result muster_create_sim_from_state(muster_state state, const muster_sim_def* def, muster_sim* sim) {
    return guarded([&] {
        muster_sim& out = required(sim, "sim");
        const std::shared_ptr<const GameState> start = objects().states.at(state);
        const SimSettings& saved = start->game.battle->scenario.sim;
        const GameRun::Settings settings =
            settingsOf(definitionIn(def, MUSTER_SIZE_THROUGH(muster_sim_def, no_interpolation)), saved);
        if (settings.math != saved.math || settings.seed != saved.seed) {
            refuseArgument("the state", "is of another math or seed");
        }
        out = objects().sims.add(std::make_shared<SimObject>(start->pack, settings, start.get()));
    });
}

muster_result muster_destroy_sim(muster_sim sim) {
    return withSim(sim, [&](SimObject&) { objects().sims.remove(sim); });
}

muster_result muster_step(muster_sim sim) {
    return withSim(sim, [](SimObject& object) { object.run.step(); });
}

muster_result muster_step_subtick(muster_sim sim) {
    return withSim(sim, [](SimObject& object) { object.run.stepSubTick(); });
}

muster_result muster_get_status(muster_sim sim, muster_status* status) {
    return withSim(sim, [&](SimObject& object) {
        const std::optional<Outcome> outcome = object.run.view().outcome();
        fill(status,
             {.size = 0,
              .tick = object.run.tick(),
              .subtick = indexOf(object.run.next()),
              .move_split = static_cast<float>(object.run.moveSplit()),
              .decided = outcome ? 1 : 0,
              .winner = outcome && outcome->winner ? indexOf(*outcome->winner) : -1,
              .agent_count = static_cast<std::uint32_t>(object.run.view().agentCount())},
             MUSTER_SIZE_THROUGH(muster_status, winner));
    });
}

muster_result muster_get_hash(muster_sim sim, uint64_t* hash) {
    return withSim(sim, [&](SimObject& object) { required(hash, "hash") = indexOf(object.run.hash()); });
}

muster_result muster_save_state(muster_sim sim, muster_state* state) {
    return withSim(sim, [&](SimObject& object) {
        muster_state& out = required(state, "state");
        out = objects().states.add(object.run.save());
    });
}

muster_result muster_restore_state(muster_sim sim, muster_state state) {
    return withSim(sim, [&](SimObject& object) { object.run.restore(*objects().states.at(state)); });
}

muster_result muster_destroy_state(muster_state state) {
    return guarded([&] { objects().states.remove(state); });
}
