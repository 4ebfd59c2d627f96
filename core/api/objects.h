// The packs, simulations and states that a game holds.
#pragma once

#include "core/api/game_run.h"
#include "core/api/handles.h"

namespace muster::api {

/// A run, with all that the C functions keep for it.
struct SimObject {
    SimObject(std::shared_ptr<const LoadedPack> pack, const GameRun::Settings& settings,
              const GameState* start)
        : run(std::move(pack), settings, start) {}

    GameRun run;
    std::atomic_flag inCall;

    // The arrays that a game has been given.
    std::string jsonCommands;
    std::string binaryCommands;
    std::vector<Command> listedCommands;
    std::vector<muster_agent> listedAgents;
    std::vector<muster_agent> listedTargets;
    std::string listedSquad;
    std::string fieldJson;
    std::vector<muster_transform> transforms;
    std::vector<muster_agent_info> agents;
    std::vector<muster_agent_details> details;
    std::array<std::vector<double>, limits::variables> variables;
    std::vector<muster_event> events;
    std::vector<muster_tagged_event> taggedEvents;
    std::vector<muster_team_info> teams;
    std::vector<muster_gate_info> gates;
    std::vector<muster_projectile> projectiles;
    std::vector<muster_render_lod> lods;
    std::vector<muster_agent> inCylinder;
    std::vector<muster_agent> inBox;
    std::vector<muster_vec3> path;
    /// What each view was given last.
    std::array<std::vector<muster_render_lod>, 16> views;
};

struct Objects {
    Handles<muster_pack, const LoadedPack> packs{"the pack"};
    Handles<muster_sim, SimObject> sims{"the simulation"};
    Handles<muster_state, const GameState> states{"the state"};
};

/// Never freed: a game may still call from its own static destructors.
inline Objects& objects() {
    static auto* const all = new Objects;
    return *all;
}

/// Holds a simulation for one call. A second call is refused and not made to wait, since it may come from a
/// job that the first is waiting for.
class SimCall {
public:
    explicit SimCall(muster_sim handle) : sim_(objects().sims.at(handle)) {
        if (sim_->inCall.test_and_set(std::memory_order_acquire)) {
            throw Refusal(MUSTER_ERROR_STATE, "the simulation is in another call");
        }
    }
    ~SimCall() { sim_->inCall.clear(std::memory_order_release); }
    SimCall(const SimCall&) = delete;
    SimCall& operator=(const SimCall&) = delete;

    SimObject& sim() const { return *sim_; }

private:
    std::shared_ptr<SimObject> sim_;
};

/// The body of a C function that takes a simulation.
muster_result withSim(muster_sim handle, const auto& work,
                      std::source_location function = std::source_location::current()) {
    return guarded([&] { work(SimCall(handle).sim()); }, function);
}

/// The body of a C function that queues what `make` returns.
muster_result issue(muster_sim sim, const auto& make,
                    std::source_location function = std::source_location::current()) {
    return withSim(sim, [&](SimObject& object) { object.run.enqueue(Command(make(object.run))); }, function);
}

} // namespace muster::api
