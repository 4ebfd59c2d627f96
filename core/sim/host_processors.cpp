#include "core/sim/host_processors.h"

namespace muster {
namespace {

template <Number Real>
void issueChecksum(Run<Real>& run) {
    if (run.state.tick % run.tickRate == 0) {
        run.report.checksum = {run.state.tick, run.state.hash()};
    }
}

template <Number Real>
void verifyChecksum(Run<Real>& run) {
    for (const Command& command : run.commands) {
        const auto* checksum = std::get_if<ChecksumCommand>(&command);
        if (checksum && checksum->tick == run.state.tick && checksum->hash != run.state.hash()) {
            run.report.diverged = true;
        }
    }
}

/// One that came and went within the tick is in neither list.
template <Number Real>
void listTurnover(Run<Real>& run) {
    std::ranges::sort(run.arrivals);
    std::ranges::sort(run.departures);
    std::ranges::set_difference(run.arrivals, run.departures, std::back_inserter(run.report.appeared));
    std::ranges::set_difference(run.departures, run.arrivals, std::back_inserter(run.report.vanished));
}

} // namespace

template <Number Real>
void addHostProcessors(TickProcessors<Real>& processors) {
    using enum ecs::Role;
    const ecs::Roles drawing{Client, Standalone};
    // First of all, since it hashes the state as the last tick left it.
    processors.insert(processors.begin(),
                      {"verify", TickPhase::Prepare, {}, {}, verifyChecksum<Real>, "host", {Client}});
    processors.push_back(
        {"first turnover", TickPhase::Start, {"first observers"}, {}, listTurnover<Real>, "host", drawing});
    processors.push_back({"turnover", TickPhase::Merge, {"end"}, {}, listTurnover<Real>, "host", drawing});
    processors.push_back({"checksum", TickPhase::Merge, {"end"}, {}, issueChecksum<Real>, "host", {Server}});
}

template void addHostProcessors(TickProcessors<float>&);
template void addHostProcessors(TickProcessors<Fixed>&);

} // namespace muster
