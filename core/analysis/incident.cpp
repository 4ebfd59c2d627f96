#include "core/analysis/incident.h"

#include "core/analysis/components.h"
#include "core/base/sort_unique.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

namespace muster {
namespace {

/// Parts in neighbouring cells of this size, and this close in time, belong together.
constexpr double groupingMetres = 4;
constexpr int groupingSeconds = 3;

using Link = std::pair<std::uint32_t, std::uint32_t>;

/// `parts` are in order of time, so each needs linking only to the longest-lasting so far of each cell.
std::vector<Link> linksAmong(std::span<const AgentIncident> parts, Tick patience) {
    std::map<std::tuple<IncidentKind, int, int>, std::uint32_t> lasting;
    std::vector<Link> links;
    for (std::uint32_t index = 0; index < parts.size(); ++index) {
        const AgentIncident& part = parts[index];
        const auto x = static_cast<int>(std::floor(part.position.x / groupingMetres));
        const auto y = static_cast<int>(std::floor(part.position.y / groupingMetres));
        for (int square = 0; square < 9; ++square) {
            const auto other = lasting.find({part.kind, x + square % 3 - 1, y + square / 3 - 1});
            if (other != lasting.end() && parts[other->second].lastTick + patience >= part.tick) {
                links.emplace_back(other->second, index);
            }
        }
        std::uint32_t& longest = lasting.try_emplace({part.kind, x, y}, index).first->second;
        longest = parts[longest].lastTick < part.lastTick ? index : longest;
    }
    return links;
}

/// What one agent does, and what several do.
std::pair<std::string_view, std::string_view> phrasesFor(IncidentKind kind) {
    switch (kind) {
    case IncidentKind::Stuck:
        return {"gets nowhere", "get nowhere"};
    case IncidentKind::Unreachable:
        return {"has no route to its goal", "have no route to their goal"};
    case IncidentKind::Jitter:
        return {"shakes on the spot", "shake on the spot"};
    case IncidentKind::Orbit:
        return {"circles and comes no nearer", "circle and come no nearer"};
    case IncidentKind::Overlap:
        return {"stays inside another", "stay inside one another"};
    case IncidentKind::Fell:
        return {"falls", "fall"};
    }
    return {};
}

} // namespace

std::vector<Incident> groupIncidents(std::span<const AgentIncident> parts, int tickRate) {
    std::vector<AgentIncident> ordered(parts.begin(), parts.end());
    std::ranges::sort(ordered, {},
                      [](const AgentIncident& each) { return std::tuple(each.tick, each.agent, each.kind); });
    const std::vector<std::uint32_t> earliest =
        lowestConnected(ordered.size(), linksAmong(ordered, groupingSeconds * tickRate));

    std::vector<Incident> incidents;
    std::vector<std::size_t> places(ordered.size());
    for (std::uint32_t index = 0; index < ordered.size(); ++index) {
        if (earliest[index] == index) {
            places[index] = incidents.size();
            incidents.push_back({ordered[index], {}});
        }
        Incident& incident = incidents[places[earliest[index]]];
        incident.lastTick = std::max(incident.lastTick, ordered[index].lastTick);
        incident.agents.push_back(ordered[index].agent);
    }
    for (Incident& incident : incidents) {
        sortUnique(incident.agents);
    }
    return incidents;
}

std::string describe(const Incident& incident) {
    const auto [singular, plural] = phrasesFor(incident.kind);
    return incident.agents.size() == 1 ? fmt::format("agent {} {}", indexOf(incident.agent), singular)
                                       : fmt::format("{} agents {}", incident.agents.size(), plural);
}

} // namespace muster
