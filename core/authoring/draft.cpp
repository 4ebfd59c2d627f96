#include "core/authoring/draft.h"

#include "core/authoring/castle_edits.h"
#include "core/authoring/shapes.h"
#include "core/base/place.h"
#include "core/scenario/check.h"

#include <fmt/format.h>

#include <algorithm>

namespace muster {
namespace {

void checkFields(const Schema& schema, const void* owner, const Place& place, Problems& problems);

void checkItems(const Field& field, const void* owner, const Place& place, Problems& problems) {
    if (field.kind != FieldKind::Group) {
        if (const auto error = field.errorInLength(field.size(owner))) {
            problems.push_back({{}, place.text(), *error});
        }
    }
    FieldPaths names;
    for (std::size_t index = 0; field.group != &schemaOf<Placement>() && index < field.size(owner); ++index) {
        const void* item = field.item(owner, index);
        if (field.kind == FieldKind::NamedList) {
            const std::string& name = field.group->name(item);
            if (name.empty() || !names.insert(name).second) {
                problems.push_back(
                    {{}, place.text(), name.empty() ? "a name is needed" : cited(name) + " is taken"});
            }
        }
        checkFields(*field.group, item, field.kind == FieldKind::Group ? place : Place(place, index),
                    problems);
    }
}

void checkFields(const Schema& schema, const void* owner, const Place& place, Problems& problems) {
    for (const Field& field : schema.fields) {
        const Place here(place, field.name);
        if (field.group != nullptr) {
            checkItems(field, owner, here, problems);
        } else if (const auto error = field.errorIn(field.get(owner))) {
            problems.push_back({{}, here.text(), *error});
        }
    }
}

/// Where an object is once `gone` are removed. Empty if it is one of them.
std::optional<std::uint32_t> indexAfter(const ObjectSet& gone, ObjectId object) {
    const std::span<const ObjectId> fellows = gone.ofKind(object.kind);
    const auto next = std::ranges::lower_bound(fellows, object);
    if (next != fellows.end() && *next == object) {
        return std::nullopt;
    }
    return object.index - static_cast<std::uint32_t>(next - fellows.begin());
}

template <typename Id>
void eraseNumbers(Numbering<Id>& numbering, std::span<const ObjectId> gone) {
    for (std::size_t left = gone.size(); left > 0; --left) {
        numbering.erase(static_cast<Id>(gone[left - 1].index));
    }
}

/// Takes objects out of their lists and updates the selection. It mends no references to them.
void erase(Draft& draft, const ObjectSet& gone) {
    for (const ObjectKind kind : enumValues<ObjectKind>) {
        if (const std::span<const ObjectId> doomed = gone.ofKind(kind); isListed(kind) && !doomed.empty()) {
            visitList(draft.scenario, kind, [&](auto& list) {
                auto next = doomed.begin();
                std::size_t kept = next->index;
                for (std::size_t index = kept; index < list.size(); ++index) {
                    if (next != doomed.end() && next->index == index) {
                        ++next;
                    } else {
                        list[kept++] = std::move(list[index]);
                    }
                }
                list.resize(kept);
            });
        }
    }
    eraseNumbers(draft.scenario.numbers.archetypes, gone.ofKind(ObjectKind::Archetype));
    eraseNumbers(draft.scenario.numbers.gates, gone.ofKind(ObjectKind::Gate));
    std::vector<ObjectId> kept;
    for (const ObjectId object : draft.selected.without(gone)) {
        kept.push_back({object.kind, indexAfter(gone, object).value_or(0)});
    }
    draft.selected = ObjectSet(std::move(kept));
}

/// Gives children their grandparents as parents, and renumbers the rest. Returns the agents and spawners that
/// are left with no archetype.
ObjectSet releaseArchetypes(Scenario& scenario, const ObjectSet& gone) {
    const auto after = [&](ArchetypeId id) { return indexAfter(gone, {ObjectKind::Archetype, indexOf(id)}); };
    std::vector<Archetype>& archetypes = scenario.archetypes;
    for (Archetype& child : archetypes) {
        // A child holds all its values, so with another parent it only overrides more of them.
        while (child.parent && !after(*child.parent)) {
            child.parent = archetypes[indexOf(*child.parent)].parent;
            child.pinned.clear();
        }
    }
    const auto renumber = [&](ArchetypeId& id) {
        const std::optional<std::uint32_t> index = after(id);
        id = static_cast<ArchetypeId>(index.value_or(0));
        return index.has_value();
    };
    std::vector<ObjectId> orphans;
    for (Archetype& child : archetypes) {
        if (child.parent) {
            renumber(*child.parent);
        }
    }
    for (std::uint32_t index = 0; index < scenario.agents.size(); ++index) {
        if (!renumber(scenario.agents[index].archetype)) {
            orphans.push_back({ObjectKind::Agent, index});
        }
    }
    for (std::uint32_t index = 0; index < scenario.spawners.size(); ++index) {
        std::vector<SpawnedArchetype>& shares = scenario.spawners[index].archetypes;
        std::erase_if(shares, [&](const SpawnedArchetype& share) { return !after(share.archetype); });
        for (SpawnedArchetype& share : shares) {
            renumber(share.archetype);
        }
        if (std::ranges::none_of(shares, [](const SpawnedArchetype& share) { return share.weight > 0; })) {
            orphans.push_back({ObjectKind::Spawner, index});
        }
    }
    return ObjectSet(std::move(orphans));
}

/// Mends what refers to agents, squads and gates, once the objects in `gone` have left the scenario.
class ReferenceMender {
public:
    ReferenceMender(Scenario& scenario, const ObjectSet& gone)
        : scenario_(scenario),
          gone_(gone),
          squads_(squadsOf(scenario)),
          gates_(namesOf(scenario.map.gates)) {}

    /// Returns the objects that have lost their subject, or whose trigger names something that is gone.
    ObjectSet mendAll() {
        for (AgentSet& set : scenario_.agentSets) {
            renumber(set.agents);
        }
        std::erase_if(scenario_.agentSets, [](const AgentSet& set) { return set.agents.empty(); });
        std::vector<ObjectId> orphans;
        const auto mendList = [&](ObjectKind kind, auto& list) {
            for (std::uint32_t index = 0; index < list.size(); ++index) {
                if (!mend(list[index])) {
                    orphans.push_back({kind, index});
                }
            }
        };
        mendList(ObjectKind::Spawner, scenario_.spawners);
        mendList(ObjectKind::Order, scenario_.orders);
        mendList(ObjectKind::Victory, scenario_.victory);
        mendList(ObjectKind::Expectation, scenario_.expect);
        return ObjectSet(std::move(orphans));
    }

private:
    static bool lacks(const FieldPaths& names, const std::optional<std::string>& name) {
        return name && !names.contains(*name);
    }

    std::optional<std::uint32_t> idAfter(auto id) const {
        return indexAfter(gone_, {ObjectKind::Agent, static_cast<std::uint32_t>(id)});
    }

    void renumber(std::vector<int>& ids) const {
        std::erase_if(ids, [&](int id) { return !idAfter(id); });
        for (int& id : ids) {
            id = static_cast<int>(idAfter(id).value_or(0));
        }
    }

    bool canFire(const Trigger& when) const {
        return !lacks(gates_, when.gateDestroyed) && !(when.entered && lacks(squads_, when.entered->squad)) &&
               !(when.losses && lacks(squads_, when.losses->squad));
    }

    // These return whether it can stay.
    bool mendTarget(auto& order) const {
        if (order.target) {
            const std::optional<std::uint32_t> id = idAfter(*order.target);
            order.target = AgentId{id.value_or(0)};
            return id.has_value();
        }
        return !lacks(gates_, order.gate);
    }

    bool mend(Spawner& spawner) const {
        std::vector<WaveOrder> kept;
        for (WaveOrder& order : spawner.orders) {
            if (mendTarget(order)) {
                kept.push_back(std::move(order));
            }
        }
        spawner.orders = std::move(kept);
        return !spawner.when || canFire(*spawner.when);
    }

    bool mend(Order& order) const {
        renumber(order.agents);
        if (lacks(squads_, order.squad)) {
            order.squad.reset();
        }
        return mendTarget(order) && canFire(order.when) &&
               (order.worksGate() || order.squad || order.team || !order.agents.empty());
    }

    bool mend(const Victory& victory) const { return canFire(victory.when); }

    bool mend(Expectation& expectation) const {
        const bool isForAll = expectation.agents.empty();
        renumber(expectation.agents);
        return isForAll || !expectation.agents.empty();
    }

    Scenario& scenario_;
    const ObjectSet& gone_;
    FieldPaths squads_;
    FieldPaths gates_;
};

} // namespace

Problems checkDraft(const Scenario& scenario) {
    Problems problems;
    checkFields(schemaOf<Scenario>(), &scenario, Place(), problems);
    return problems.empty() ? checkScenario(scenario) : problems;
}

void removeObjects(Draft& draft, const ObjectSet& objects) {
    Scenario& scenario = draft.scenario;
    ObjectSet gone = existing(scenario, objects).with(fixturesOf(scenario, objects));
    if (!gone.ofKind(ObjectKind::Archetype).empty()) {
        gone = gone.with(releaseArchetypes(scenario, gone));
    }
    const bool takesViewers = !gone.ofKind(ObjectKind::Viewer).empty();
    // A spawner that goes with its trigger may take a squad along, and so more of the script.
    while (!gone.empty()) {
        erase(draft, gone);
        gone = ReferenceMender(scenario, gone).mendAll();
    }
    keepBounded(scenario);
    if (takesViewers && scenario.logicLod == LogicLod{}) {
        scenario.logicLod.reset();
    }
}

void sortByName(Draft& draft) {
    const FileNumbers former = draft.scenario.numbers;
    sortByName(draft.scenario);
    const FileNumbers& numbers = draft.scenario.numbers;
    std::vector<ObjectId> objects(draft.selected.begin(), draft.selected.end());
    for (auto& [kind, index] : objects) {
        if (kind == ObjectKind::Archetype) {
            index =
                indexOf(numbers.archetypes.idOf(former.archetypes.numberOf(static_cast<ArchetypeId>(index))));
        } else if (kind == ObjectKind::Gate) {
            index = indexOf(numbers.gates.idOf(former.gates.numberOf(static_cast<GateId>(index))));
        }
    }
    draft.selected = ObjectSet(std::move(objects));
}

void keepBounded(Scenario& scenario) {
    if (!scenario.map.bounds && !scenario.map.hasGroundSource()) {
        constexpr Vec2d margin{30, 30};
        const Bounds rest = boundsOf(scenario, allObjects(scenario, isPlaced)).value_or(Bounds{});
        scenario.map.bounds = {roundToMillimetre(rest.min - margin), roundToMillimetre(rest.max + margin)};
    }
}

std::string freshName(const std::string& wanted, const FieldPaths& taken) {
    if (!taken.contains(wanted)) {
        return wanted;
    }
    const std::size_t space = wanted.find_last_not_of("0123456789");
    const bool numbered = space != std::string::npos && space + 1 < wanted.size() && wanted[space] == ' ';
    for (int number = 2;; ++number) {
        if (std::string name = fmt::format("{} {}", numbered ? wanted.substr(0, space) : wanted, number);
            !taken.contains(name)) {
            return name;
        }
    }
}

FieldPaths squadsOf(const Scenario& scenario) {
    FieldPaths squads;
    const std::string* last = nullptr;
    for (const Placement& agent : scenario.agents) {
        if (last == nullptr || *last != agent.squad) {
            last = &*squads.insert(agent.squad).first;
        }
    }
    for (const Spawner& spawner : scenario.spawners) {
        squads.insert(spawner.squad);
    }
    squads.erase("");
    return squads;
}

void forEachTrigger(Scenario& scenario, const std::function<void(Trigger&)>& visit) {
    for (Order& order : scenario.orders) {
        visit(order.when);
    }
    for (Spawner& spawner : scenario.spawners) {
        if (spawner.when) {
            visit(*spawner.when);
        }
    }
    for (Victory& victory : scenario.victory) {
        visit(victory.when);
    }
}

} // namespace muster
