// The things in a scenario that can be selected, and sets of them. An object is an item of one of the
// scenario's lists, so whatever works through the schema works on every kind.
#pragma once

#include "core/scenario/scenario.h"
#include "core/scenario/schema.h"

#include <span>

namespace muster {

enum class ObjectKind : std::uint8_t {
    /// The scenario itself and its map: the fields that no other kind claims.
    Settings,
    Map,
    Archetype,
    Mesh,
    Obstacle,
    Box,
    Ramp,
    Bridge,
    Gate,
    Rampart,
    Tower,
    Stairs,
    Gatehouse,
    Link,
    Area,
    Sculpt,
    Paint,
    Agent,
    Spawner,
    Order,
    Victory,
    Expectation,
    Viewer,
};

enum class ObjectGroup : std::uint8_t {
    /// There is exactly one of each, and it is in no list.
    Settings,
    Archetype,
    MapShape,
    Agent,
    /// What sets a battle going and judges it. The run shows nothing for these, so the editor draws marks.
    Script,
};

struct KindInfo {
    ObjectGroup group{};
    /// From the scenario's root: "map.obstacles".
    std::string_view path;
    std::string_view noun;
    std::string_view plural;
};

constexpr KindInfo infoOf(ObjectKind kind) {
    switch (kind) {
    case ObjectKind::Settings:
        return {ObjectGroup::Settings, "", "settings", "settings"};
    case ObjectKind::Map:
        return {ObjectGroup::Settings, "map", "map", "maps"};
    case ObjectKind::Archetype:
        return {ObjectGroup::Archetype, "archetypes", "archetype", "archetypes"};
    case ObjectKind::Mesh:
        return {ObjectGroup::MapShape, "map.meshes", "mesh", "meshes"};
    case ObjectKind::Obstacle:
        return {ObjectGroup::MapShape, "map.obstacles", "obstacle", "obstacles"};
    case ObjectKind::Box:
        return {ObjectGroup::MapShape, "map.boxes", "box", "boxes"};
    case ObjectKind::Ramp:
        return {ObjectGroup::MapShape, "map.ramps", "ramp", "ramps"};
    case ObjectKind::Bridge:
        return {ObjectGroup::MapShape, "map.bridges", "bridge", "bridges"};
    case ObjectKind::Gate:
        return {ObjectGroup::MapShape, "map.gates", "gate", "gates"};
    case ObjectKind::Rampart:
        return {ObjectGroup::MapShape, "map.ramparts", "rampart", "ramparts"};
    case ObjectKind::Tower:
        return {ObjectGroup::MapShape, "map.towers", "tower", "towers"};
    case ObjectKind::Stairs:
        return {ObjectGroup::MapShape, "map.stairs", "stairs", "stairs"};
    case ObjectKind::Gatehouse:
        return {ObjectGroup::MapShape, "map.gatehouses", "gatehouse", "gatehouses"};
    case ObjectKind::Link:
        return {ObjectGroup::MapShape, "map.links", "link", "links"};
    case ObjectKind::Area:
        return {ObjectGroup::MapShape, "map.areas", "area", "areas"};
    case ObjectKind::Sculpt:
        return {ObjectGroup::MapShape, "map.sculpting", "sculpt stroke", "sculpt strokes"};
    case ObjectKind::Paint:
        return {ObjectGroup::MapShape, "map.painting", "paint stroke", "paint strokes"};
    case ObjectKind::Agent:
        return {ObjectGroup::Agent, "agents", "agent", "agents"};
    case ObjectKind::Spawner:
        return {ObjectGroup::Script, "spawners", "spawner", "spawners"};
    case ObjectKind::Order:
        return {ObjectGroup::Script, "orders", "order", "orders"};
    case ObjectKind::Victory:
        return {ObjectGroup::Script, "victory", "victory condition", "victory conditions"};
    case ObjectKind::Expectation:
        return {ObjectGroup::Script, "expect", "expectation", "expectations"};
    case ObjectKind::Viewer:
        return {ObjectGroup::Script, "logicLod.viewers", "viewer", "viewers"};
    }
    return {};
}

constexpr std::string_view enumName(ObjectKind kind) {
    return infoOf(kind).noun;
}
const Schema& schemaOfKind(ObjectKind kind);
/// Whether the field's contents are objects in their own right.
bool holdsObjects(const Field& field);

constexpr bool isListed(ObjectKind kind) {
    return infoOf(kind).group != ObjectGroup::Settings;
}
constexpr bool isMapShape(ObjectKind kind) {
    return infoOf(kind).group == ObjectGroup::MapShape;
}
/// Whether it has a height of its own, and does not just lie on the ground.
constexpr bool canBeLifted(ObjectKind kind) {
    using enum ObjectKind;
    return kind == Mesh || kind == Obstacle || kind == Box || kind == Ramp || kind == Bridge || kind == Gate;
}
constexpr bool isScript(ObjectKind kind) {
    return infoOf(kind).group == ObjectGroup::Script;
}
/// Whether it is put into the battle, unlike the settings and the archetypes.
constexpr bool isPlaced(ObjectKind kind) {
    return isListed(kind) && kind != ObjectKind::Archetype;
}

struct ObjectId {
    ObjectKind kind{};
    std::uint32_t index = 0;

    auto operator<=>(const ObjectId&) const = default;
};

class ObjectSet {
public:
    ObjectSet() = default;
    explicit ObjectSet(std::vector<ObjectId> objects);
    // Implicit, since one object is a set of them.
    ObjectSet(ObjectId object) : objects_{object} {}
    ObjectSet(AgentId agent) : objects_{{ObjectKind::Agent, indexOf(agent)}} {}
    ObjectSet(ArchetypeId archetype) : objects_{{ObjectKind::Archetype, indexOf(archetype)}} {}

    /// By kind, and then by index.
    auto begin() const { return objects_.begin(); }
    auto end() const { return objects_.end(); }
    bool empty() const { return objects_.empty(); }
    std::size_t size() const { return objects_.size(); }
    bool contains(ObjectId object) const;
    std::span<const ObjectId> ofKind(ObjectKind kind) const;
    /// Empty unless there is exactly one.
    std::optional<ObjectId> only() const;
    /// Empty if there are none, or several kinds.
    std::optional<ObjectKind> commonKind() const;

    ObjectSet with(const ObjectSet& others) const;
    ObjectSet without(const ObjectSet& others) const;

    bool operator==(const ObjectSet&) const = default;

private:
    std::vector<ObjectId> objects_;
};

/// Calls `visit` with the vector that holds a listed kind. `Holder` is a scenario, const or not.
template <typename Holder, typename Visit>
decltype(auto) visitList(Holder& scenario, ObjectKind kind, const Visit& visit) {
    switch (kind) {
    case ObjectKind::Archetype:
        return visit(scenario.archetypes);
    case ObjectKind::Mesh:
        return visit(scenario.map.meshes);
    case ObjectKind::Obstacle:
        return visit(scenario.map.obstacles);
    case ObjectKind::Box:
        return visit(scenario.map.boxes);
    case ObjectKind::Ramp:
        return visit(scenario.map.ramps);
    case ObjectKind::Bridge:
        return visit(scenario.map.bridges);
    case ObjectKind::Gate:
        return visit(scenario.map.gates);
    case ObjectKind::Rampart:
        return visit(scenario.map.ramparts);
    case ObjectKind::Tower:
        return visit(scenario.map.towers);
    case ObjectKind::Stairs:
        return visit(scenario.map.stairs);
    case ObjectKind::Gatehouse:
        return visit(scenario.map.gatehouses);
    case ObjectKind::Link:
        return visit(scenario.map.links);
    case ObjectKind::Area:
        return visit(scenario.map.areas);
    case ObjectKind::Sculpt:
        return visit(scenario.map.sculpting);
    case ObjectKind::Paint:
        return visit(scenario.map.painting);
    case ObjectKind::Agent:
        return visit(scenario.agents);
    case ObjectKind::Spawner:
        return visit(scenario.spawners);
    case ObjectKind::Order:
        return visit(scenario.orders);
    case ObjectKind::Victory:
        return visit(scenario.victory);
    case ObjectKind::Expectation:
        return visit(scenario.expect);
    case ObjectKind::Viewer: {
        std::vector<Viewer> none;
        return visit(scenario.logicLod ? scenario.logicLod->viewers : none);
    }
    case ObjectKind::Settings:
    case ObjectKind::Map:
        break;
    }
    throw std::logic_error("this kind of object is in no list");
}

std::size_t countOf(const Scenario& scenario, ObjectKind kind);
/// False for an agent that a spawner made, which only a run has.
inline bool exists(const Scenario& scenario, ObjectId object) {
    return object.index < countOf(scenario, object.kind);
}
ObjectSet existing(const Scenario& scenario, const ObjectSet& objects);
ObjectSet allObjects(const Scenario& scenario, ObjectKind kind);
/// Of the kinds that are `wanted`, such as `isPlaced`.
ObjectSet allObjects(const Scenario& scenario, const std::function<bool(ObjectKind)>& wanted);

/// The struct that `schemaOfKind` describes.
const void* structOf(const Scenario& scenario, ObjectId object);
void* structOf(Scenario& scenario, ObjectId object);

/// Its name, or else a few words that tell it from others of its kind.
std::string titleOf(const Scenario& scenario, ObjectId object);
/// "gate", "12 agents", "3 objects"
std::string describeSet(const ObjectSet& objects);

/// The object that a problem's place lies in, such as "map.ramps[2].from".
ObjectId objectAt(const Scenario& scenario, std::string_view place);
/// The other way round.
std::string placeOf(const Scenario& scenario, ObjectId object);

} // namespace muster
