#include "core/authoring/field_edits.h"

#include "core/authoring/editor_infos.h"
#include "core/authoring/script_edits.h"
#include "core/base/spelling.h"
#include "core/scenario/inheritance.h"

#include <algorithm>
#include <ranges>

namespace muster {
namespace {

void copyStruct(const Schema& schema, void* to, const void* from) {
    if (schema.name) {
        schema.rename(to, schema.name(from));
    }
    for (const Field& field : schema.fields) {
        if (field.group == nullptr) {
            field.set(to, field.get(from));
            continue;
        }
        field.resize(to, field.size(from));
        for (std::size_t item = 0; item < field.size(from); ++item) {
            copyStruct(*field.group, field.mutableItem(to, item), field.item(from, item));
        }
    }
}

/// Calls `change` with the struct that declares the chain's field, in each object that has it.
void changeOwners(Draft& draft, const ObjectSet& objects, const FieldChain& chain,
                  const std::function<void(void* owner)>& change) {
    Scenario& scenario = draft.scenario;
    const auto changeIn = [&](void* root) {
        if (void* owner = chain.makeOwnerIn(root)) {
            change(owner);
        }
    };
    for (const ObjectId object : objects) {
        if (object.kind == ObjectKind::Archetype) {
            Archetype edited = scenario.archetypes.at(object.index);
            changeIn(&edited);
            replaceArchetype(scenario.archetypes, static_cast<ArchetypeId>(object.index), std::move(edited));
        } else if (object.kind == ObjectKind::Order) {
            Order& order = scenario.orders.at(object.index);
            const Order before = order;
            changeIn(&order);
            makeConsistent(order, before, scenario);
        } else if (object.kind == ObjectKind::Spawner) {
            Spawner& spawner = scenario.spawners.at(object.index);
            const Spawner before = spawner;
            changeIn(&spawner);
            makeConsistent(spawner, before, scenario);
        } else if (object.kind == ObjectKind::Victory) {
            Victory& victory = scenario.victory.at(object.index);
            const Trigger before = victory.when;
            changeIn(&victory);
            makeConsistent(victory.when, before, scenario);
        } else if (object.kind == ObjectKind::Expectation) {
            Expectation& expectation = scenario.expect.at(object.index);
            const Expectation before = expectation;
            changeIn(&expectation);
            makeConsistent(expectation, before);
        } else {
            changeIn(structOf(scenario, object));
        }
    }
}

void setChecked(const FieldChain& chain, void* owner, const Value& value) {
    if (const auto objection = chain.field->errorIn(value)) {
        throw InputError({}, chain.path(), *objection);
    }
    chain.field->set(owner, value);
}

void followName(auto& reference, const std::string& former, const std::string& name) {
    if (reference == former) {
        reference = name;
    }
}

/// The former name stays among a link's users if it is a tag too.
void followUser(Scenario& scenario, const std::string& former, const std::string& name) {
    const bool isTag = std::ranges::any_of(scenario.archetypes, [&](const Archetype& each) {
        return std::ranges::count(each.tags, former) > 0;
    });
    for (LinkSpec& link : scenario.map.links) {
        const auto user = std::ranges::find(link.users, former);
        if (user != link.users.end() && !isTag) {
            *user = name;
        } else if (user != link.users.end() && former != name && link.users.size() < limits::tags) {
            link.users.push_back(name);
        }
    }
}

void followAreaKind(MapSpec& map, const std::string& former, const std::string& name) {
    for (AreaSpec& area : map.areas) {
        followName(area.kind, former, name);
    }
    for (PaintStroke& stroke : map.painting) {
        followName(stroke.kind, former, name);
    }
    for (LayerSpec& layer : map.layers) {
        for (AreaCost& cost : layer.areaKinds) {
            followName(cost.name, former, name);
        }
    }
}

bool isMapField(const FieldChain& chain, std::string_view name) {
    return chain.field == schemaOf<MapSpec>().find(name);
}

/// A layer can only price the kinds of area that there are.
std::string nameForItem(const Scenario& scenario, const FieldChain& chain, const FieldPaths& taken) {
    if (chain.field->name == "areaKinds" && !isMapField(chain, "areaKinds")) {
        for (const AreaCost& kind : scenario.map.allAreaKinds()) {
            if (!taken.contains(kind.name)) {
                return kind.name;
            }
        }
        throw InputError({}, chain.path(), "it has a cost for every kind of area already");
    }
    return freshName("new", taken);
}

/// The lowest that is not listed yet.
TeamSpec nextTeam(const std::vector<TeamSpec>& teams) {
    std::size_t number = 0;
    while (number < teams.size() &&
           std::ranges::count(teams, static_cast<TeamId>(number), &TeamSpec::team) > 0) {
        ++number;
    }
    return {static_cast<TeamId>(number)};
}

VariableSpec nextVariable(const std::vector<VariableSpec>& variables) {
    const auto foldedName = [](const VariableSpec& variable) { return folded(variable.name); };
    for (std::size_t number = variables.size() + 1;; ++number) {
        if (std::string name = "variable" + std::to_string(number);
            std::ranges::count(variables, folded(name), foldedName) == 0) {
            return {std::move(name)};
        }
    }
}

} // namespace

std::optional<Value> sharedValue(const Scenario& scenario, const ObjectSet& objects,
                                 const FieldChain& chain) {
    std::optional<Value> shared;
    for (const ObjectId object : objects) {
        Value value = chain.valueIn(structOf(scenario, object));
        if (!shared) {
            shared = std::move(value);
        } else if (*shared != value) {
            return std::nullopt;
        }
    }
    return shared;
}

void setField(Draft& draft, const ObjectSet& objects, const FieldChain& chain, const Value& value) {
    const bool regroups =
        chain.field->name == "squad" && chain.steps.empty() && objects.commonKind() != ObjectKind::Order;
    const FieldPaths squads = regroups ? squadsOf(draft.scenario) : FieldPaths();
    changeOwners(draft, objects, chain, [&](void* owner) { setChecked(chain, owner, value); });
    if (const auto* name = std::get_if<std::string>(&value); regroups && name != nullptr && !name->empty()) {
        const FieldPaths left = squadsOf(draft.scenario);
        for (const std::string& former : squads) {
            if (!left.contains(former)) {
                followSquad(draft.scenario, former, *name);
            }
        }
    }
}

void setNumber(Draft& draft, const ObjectSet& objects, const FieldChain& chain, std::size_t index,
               double number) {
    changeOwners(draft, objects, chain, [&](void* owner) {
        const Value value = chain.field->get(owner);
        Numbers numbers = value.index() == 0 ? Numbers() : std::get<Numbers>(value);
        numbers.resize(std::max({numbers.size(), index + 1, chain.field->length.least}));
        numbers[index] = number;
        setChecked(chain, owner, numbers);
    });
}

bool isOverridden(const Scenario& scenario, ObjectId object, const FieldChain& chain) {
    const void* root = structOf(scenario, object);
    if (object.kind == ObjectKind::Archetype && chain.field->kind != FieldKind::ArchetypeName) {
        const Archetype& archetype = scenario.archetypes[object.index];
        if (archetype.parent && chain.ownerIn(&scenario.archetypes[indexOf(*archetype.parent)]) != nullptr) {
            return chain.ownerIn(root) != nullptr &&
                   (chain.valueIn(root) != chain.valueIn(&scenario.archetypes[indexOf(*archetype.parent)]) ||
                    archetype.pinned.contains(chain.path()));
        }
    }
    return chain.field->group == nullptr && !chain.field->isRequired && chain.ownerIn(root) != nullptr &&
           chain.valueIn(root) != chain.field->defaultValue;
}

void resetField(Draft& draft, const ObjectSet& objects, const FieldChain& chain) {
    std::vector<Archetype>& archetypes = draft.scenario.archetypes;
    std::vector<ObjectId> toDefault;
    for (const ObjectId object : objects) {
        const bool inherits = object.kind == ObjectKind::Archetype && archetypes[object.index].parent &&
                              chain.field->kind != FieldKind::ArchetypeName;
        if (inherits) {
            revertToParent(archetypes, static_cast<ArchetypeId>(object.index), chain.path());
        }
        if (isOverridden(draft.scenario, object, chain) && chain.field->group == nullptr) {
            toDefault.push_back(object);
        }
    }
    setField(draft, ObjectSet(std::move(toDefault)), chain, chain.field->defaultValue);
}

void setPresent(Draft& draft, const ObjectSet& objects, const FieldChain& chain, bool present) {
    changeOwners(draft, objects, chain, [&](void* owner) { chain.field->resize(owner, present ? 1 : 0); });
    keepBounded(draft.scenario);
}

void addItem(Draft& draft, const ObjectSet& objects, const FieldChain& chain) {
    const Field& list = *chain.field;
    Scenario& scenario = draft.scenario;
    if (&list == schemaOf<Scenario>().find("teams")) {
        scenario.teams.push_back(nextTeam(scenario.teams));
        return;
    }
    if (&list == schemaOf<Scenario>().find("variables")) {
        scenario.variables.push_back(nextVariable(scenario.variables));
        return;
    }
    changeOwners(draft, objects, chain, [&](void* owner) {
        const std::size_t count = list.size(owner);
        FieldPaths taken;
        for (std::size_t item = 0; list.kind == FieldKind::NamedList && item < count; ++item) {
            taken.insert(list.group->name(list.item(owner, item)));
        }
        list.resize(owner, count + 1);
        if (count > 0) {
            copyStruct(*list.group, list.mutableItem(owner, count), list.item(owner, count - 1));
        }
        if (list.kind == FieldKind::NamedList) {
            list.group->rename(list.mutableItem(owner, count), nameForItem(draft.scenario, chain, taken));
        }
    });
}

void removeItem(Draft& draft, const ObjectSet& objects, const FieldChain& chain, std::size_t item) {
    const Field& list = *chain.field;
    changeOwners(draft, objects, chain, [&](void* owner) {
        if (const std::size_t count = list.size(owner); item < count) {
            for (std::size_t next = item + 1; next < count; ++next) {
                copyStruct(*list.group, list.mutableItem(owner, next - 1), list.item(owner, next));
            }
            list.resize(owner, count - 1);
        }
    });
}

void renameItem(Draft& draft, const ObjectSet& objects, const FieldChain& chain, std::size_t item,
                const std::string& name) {
    std::string former;
    changeOwners(draft, objects, chain, [&](void* owner) {
        if (item < chain.field->size(owner)) {
            former = chain.field->group->name(chain.field->item(owner, item));
            chain.field->group->rename(chain.field->mutableItem(owner, item), name);
        }
    });
    MapSpec& map = draft.scenario.map;
    if (isMapField(chain, "areaKinds") && !namesOf(map.allAreaKinds()).contains(former)) {
        followAreaKind(map, former, name);
    } else if (isMapField(chain, "layers")) {
        for (Archetype& archetype : draft.scenario.archetypes) {
            followName(archetype.navigation.layer, former, name);
        }
    }
}

void renameObject(Draft& draft, ObjectId object, const std::string& name) {
    const Schema& schema = schemaOfKind(object.kind);
    // A name that other objects refer to is the only one that it needs.
    changeEditorInfo(draft.scenario, object, [&](EditorInfo& info) { info.name = schema.name ? "" : name; });
    if (!schema.name) {
        return;
    }
    const std::string former = schema.name(structOf(draft.scenario, object));
    schema.rename(structOf(draft.scenario, object), name);
    if (object.kind == ObjectKind::Archetype) {
        followUser(draft.scenario, former, name);
    }
    if (object.kind == ObjectKind::Gate) {
        for (Order& order : draft.scenario.orders) {
            followName(order.gate, former, name);
        }
        for (Spawner& spawner : draft.scenario.spawners) {
            for (WaveOrder& order : spawner.orders) {
                followName(order.gate, former, name);
            }
        }
        forEachTrigger(draft.scenario, [&](Trigger& when) { followName(when.gateDestroyed, former, name); });
    }
}

std::optional<FieldPaths> namesFor(const Scenario& scenario, const Field& field) {
    if (field.name == "squad") {
        return squadsOf(scenario);
    }
    if (field.name == "gate" || field.name == "gateDestroyed") {
        return namesOf(scenario.map.gates);
    }
    if (field.name == "group") {
        const auto names = groupsOf(scenario);
        FieldPaths groups;
        std::ranges::copy(std::views::keys(names), std::inserter(groups, groups.end()));
        return groups;
    }
    if (field.name == "layer") {
        return namesOf(scenario.map.layers);
    }
    return field.name == "kind" ? std::optional(namesOf(scenario.map.allAreaKinds())) : std::nullopt;
}

} // namespace muster
