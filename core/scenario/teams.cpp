#include "core/scenario/teams.h"

#include <algorithm>
#include <charconv>

namespace muster {

std::optional<std::uint32_t> TeamSpec::rgb() const {
    constexpr std::size_t length = 7;
    std::uint32_t value = 0;
    if (!color || color->size() != length || color->front() != '#' ||
        std::from_chars(color->data() + 1, color->data() + length, value, 16).ptr != color->data() + length) {
        return std::nullopt;
    }
    return value;
}

std::string nameOfTeam(std::span<const TeamSpec> teams, TeamId team) {
    const auto found = std::ranges::find(teams, team, &TeamSpec::team);
    return found != teams.end() && !found->name.empty() ? found->name
                                                        : "Team " + std::to_string(indexOf(team));
}

} // namespace muster
