#include "core/analysis/incident.h"

#include "core/navigation/components.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

namespace muster {
namespace {

/// Episodes in neighbouring cells of this size, and this close in time, belong together.
constexpr double groupingMetres = 4;
constexpr int groupingSeconds = 3;

using Link = std::pair<std::uint32_t, std::uint32_t>;

/// `episodes` are in order of time, so each needs linking only to the longest-lasting so far of each cell.
std::vector<Link> linksAmong(std::span<const Episode> episodes, Tick patience) {
    std::map<std::tuple<IncidentKind, int, int>, std::uint32_t> lasting;
    std::vector<Link> links;
    for (std::uint32_t index = 0; index < episodes.size(); ++index) {
        const Episode& episode = episodes[index];
        const auto x = static_cast<int>(std::floor(episode.position.x / groupingMetres));
        const auto y = static_cast<int>(std::floor(episode.position.y / groupingMetres));
        for (int near = 0; near < 9; ++near) {
            const auto other = lasting.find({episode.kind, x + near % 3 - 1, y + near / 3 - 1});
            if (other != lasting.end() && episodes[other->second].lastTick + patience >= episode.tick) {
                links.emplace_back(other->second, index);
            }
        }
        std::uint32_t& longest = lasting.try_emplace({episode.kind, x, y}, index).first->second;
        longest = episodes[longest].lastTick < episode.lastTick ? index : longest;
    }
    return links;
}

} // namespace

std::string_view nameOf(IncidentKind kind) {
    constexpr std::array<std::string_view, incidentKindCount> names{"stuck", "unreachable", "jitter",
                                                                    "orbit", "overlap",     "fell"};
    return names[indexOf(kind)];
}

std::vector<Incident> groupEpisodes(std::span<const Episode> episodes, int tickRate) {
    std::vector<Episode> ordered(episodes.begin(), episodes.end());
    std::ranges::sort(ordered, {},
                      [](const Episode& each) { return std::tuple(each.tick, each.agent, each.kind); });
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
        std::ranges::sort(incident.agents);
        incident.agents.erase(std::ranges::unique(incident.agents).begin(), incident.agents.end());
    }
    return incidents;
}

std::string describe(const Incident& incident) {
    constexpr std::array<std::array<std::string_view, 2>, incidentKindCount> deeds{{
        {"gets nowhere", "get nowhere"},
        {"has no route to its goal", "have no route to their goal"},
        {"shakes on the spot", "shake on the spot"},
        {"circles and comes no nearer", "circle and come no nearer"},
        {"stays inside another", "stay inside one another"},
        {"falls", "fall"},
    }};
    const auto& deed = deeds[indexOf(incident.kind)];
    return incident.agents.size() == 1 ? fmt::format("agent {} {}", indexOf(incident.agent), deed[0])
                                       : fmt::format("{} agents {}", incident.agents.size(), deed[1]);
}

} // namespace muster
