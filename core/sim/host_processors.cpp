#include "core/sim/host_processors.h"

#include "core/jobs/jobs.h"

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
    run.commands.checksums.forEach([&](const ChecksumCommand& checksum) {
        run.report.diverged |= checksum.tick == run.state.tick && checksum.hash != run.state.hash();
    });
}

/// An agent that came and went within the tick is in neither list.
template <Number Real>
void listTurnover(Run<Real>& run) {
    parallelSort(std::span(run.arrivals), std::identity());
    parallelSort(std::span(run.departures), std::identity());
    std::ranges::set_difference(run.arrivals, run.departures, std::back_inserter(run.report.appeared));
    std::ranges::set_difference(run.departures, run.arrivals, std::back_inserter(run.report.vanished));
}

} // namespace

template <Number Real>
void addHostProcessors(TickProcessors<Real>& processors) {
    using enum ecs::Role;
    using enum TickData;
    const EnumSet<TickData> wholeState{Entities,    Bodies,     Intents, Routes, Battle,
                                       UpdateRates, Footprints, Timers,  Events};
    processors.push_back({.name = "verify",
                          .phase = TickPhase::Prepare,
                          .run = verifyChecksum<Real>,
                          .reads = wholeState,
                          .writes = {Report},
                          .roles = {Client}});
    processors.push_back({.name = "first turnover",
                          .phase = TickPhase::Start,
                          .run = listTurnover<Real>,
                          .writes = {Report},
                          .after = {"first crowds"},
                          .roles = {Client, Standalone}});
    processors.push_back({.name = "turnover",
                          .phase = TickPhase::Merge,
                          .run = listTurnover<Real>,
                          .writes = {Report},
                          .after = {"end"},
                          .roles = {Client, Standalone}});
    processors.push_back({.name = "checksum",
                          .phase = TickPhase::Merge,
                          .run = issueChecksum<Real>,
                          .reads = wholeState,
                          .writes = {Report},
                          .after = {"turnover"},
                          .roles = {Server}});
}

template void addHostProcessors(TickProcessors<float>&);
template void addHostProcessors(TickProcessors<Fixed>&);

} // namespace muster
