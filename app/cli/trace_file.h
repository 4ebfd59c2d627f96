// A run's trace: CSV with a row for each agent at each sampled tick.
#pragma once

#include "core/base/files.h"
#include "core/sim/simulation.h"

namespace muster::cli {

class TraceFile {
public:
    explicit TraceFile(const std::filesystem::path& file);

    void addTick(const Simulation& simulation);
    /// Until this is called, any earlier file of that name is untouched.
    void commit() { file_.commit(); }

private:
    AtomicFile file_;
    std::vector<AgentPose> poses_;
};

} // namespace muster::cli
