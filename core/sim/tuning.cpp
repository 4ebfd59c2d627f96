#include "core/sim/tuning.h"

#include "core/base/input_error.h"
#include "core/scenario/field_change.h"

#include <map>

namespace muster {
namespace {

bool descendsFrom(std::span<const Archetype> archetypes, ArchetypeId id, ArchetypeId ancestor) {
    std::optional<ArchetypeId> each = id;
    while (each && each != ancestor) {
        each = archetypes[indexOf(*each)].parent;
    }
    return each.has_value();
}

/// With the changes that are for all, and those for one team.
std::vector<Archetype> archetypesFor(const Scenario& authored, std::span<const FieldChange> changes,
                                     std::optional<TeamId> team) {
    std::vector<Archetype> archetypes = authored.archetypes;
    for (const FieldChange& change : changes) {
        if (!change.team || change.team == team) {
            changeField(archetypes, change.archetype, {change.path.data(), change.path.size()},
                        {change.value.data(), change.value.size()}, authored.map);
        }
    }
    return archetypes;
}

} // namespace

void Tuning::add(FieldChange change, const Scenario& authored) {
    for (std::size_t index = 0; change.team && index < authored.archetypes.size(); ++index) {
        const TeamVariant variant{static_cast<ArchetypeId>(index), *change.team};
        if (descendsFrom(authored.archetypes, variant.archetype, change.archetype) &&
            variants.size() < limits::teamVariants && std::ranges::count(variants, variant) == 0) {
            variants.push_back(variant);
        }
    }
    // A game may set a field in every tick, and the list must not grow with that. An object may give only
    // some of a group.
    if (std::ranges::count(change.value, '{') == 0) {
        std::erase_if(changes, [&](const FieldChange& earlier) {
            return earlier.archetype == change.archetype && earlier.path == change.path &&
                   (!change.team || earlier.team == change.team);
        });
    }
    std::erase(changes, change);
    changes.push_back(std::move(change));
}

ArchetypeId Tuning::variantOf(ArchetypeId archetype, TeamId team, const Scenario& authored) const {
    const auto found = std::ranges::find(variants, TeamVariant{archetype, team});
    return found == variants.end()
               ? archetype
               : static_cast<ArchetypeId>(std::ssize(authored.archetypes) + (found - variants.begin()));
}

Scenario Tuning::appliedTo(Scenario authored) const {
    const auto isUnknown = [&](const auto& each) {
        return indexOf(each.archetype) >= authored.archetypes.size();
    };
    if (std::ranges::any_of(changes, isUnknown) || std::ranges::any_of(variants, isUnknown) ||
        variants.size() > limits::teamVariants) {
        throw InputError({}, "run.tuning", "there is no such archetype");
    }
    std::vector<Archetype> tuned = archetypesFor(authored, changes, std::nullopt);
    std::map<TeamId, std::vector<Archetype>> byTeam;
    for (const TeamVariant variant : variants) {
        if (!byTeam.contains(variant.team)) {
            byTeam[variant.team] = archetypesFor(authored, changes, variant.team);
        }
        tuned.push_back(byTeam[variant.team][indexOf(variant.archetype)]);
    }
    authored.archetypes = std::move(tuned);
    return authored;
}

} // namespace muster
