#include "editor_ui/document/visibility_filter.h"

#include "core/bake/bake.h"
#include "editor_ui/document/map_queries.h"
#include <algorithm>

namespace muster::editor {
namespace {

/// On the real world's cells, and with its navmesh. A hidden gate keeps its number.
World withoutShapes(Baker& baker, const MapSpec& map, const ObjectSet& hidden, const World& real,
                    const std::stop_token& stop) {
    Draft draft;
    draft.scenario.map = map;
    const std::span<const ObjectId> gates = hidden.ofKind(ObjectKind::Gate);
    removeObjects(draft, hidden.without(ObjectSet(std::vector(gates.begin(), gates.end()))));
    draft.scenario.map.bounds = mapBoundsOf(real);
    draft.scenario.map.cellSize = as<double>(real.data().lattice.cellSize());
    BakeOptions options;
    options.stop = stop;
    WorldData data = baker.bake(draft.scenario.map, options).data();
    std::erase_if(data.solids, [&](const Solid& solid) {
        return hidden.contains({ObjectKind::Gate, indexOf(solid.gate)});
    });
    data.navMesh = real.data().navMesh;
    return World(std::move(data));
}

/// Null if it has none. A run's archetypes may be of an earlier edit, or be a team's variants, so it goes by
/// name.
const Archetype* findSameName(const Scenario& scenario, const Archetype& archetype) {
    const auto found = std::ranges::lower_bound(scenario.archetypes, archetype.name, {}, &Archetype::name);
    return found != scenario.archetypes.end() && found->name == archetype.name ? &*found : nullptr;
}

bool looksAsAuthored(const Scenario& running, const Scenario& authored) {
    return std::ranges::all_of(running.archetypes, [&](const Archetype& archetype) {
        const Archetype* same = findSameName(authored, archetype);
        return same == nullptr || same->appearance == archetype.appearance;
    });
}

Scenario withAuthoredLooks(Scenario running, const Scenario& authored) {
    for (Archetype& archetype : running.archetypes) {
        if (const Archetype* same = findSameName(authored, archetype)) {
            archetype.appearance = same->appearance;
        }
    }
    return running;
}

} // namespace

VisibilityFilter::VisibilityFilter(const Document& document)
    : document_(&document), baker_(std::make_shared<Baker>()) {
    connect(&document, &Document::battleChanged, this, &VisibilityFilter::bakeWithoutHidden);
    connect(&document, &Document::replaced, this, [this] {
        world_.reset();
        battle_ = {};
        tuned_ = {};
        bakeWithoutHidden();
    });
    connect(&document, &Document::hiddenOrLockedChanged, this, [this] {
        bakeWithoutHidden();
        Q_EMIT changed();
    });
    connect(&document, &Document::edited, this, [this] {
        if (battle_.shown && !looksAsAuthored(battle_.shown->scenario, document_->scenario())) {
            dropSubstitutes();
        }
    });
}

void VisibilityFilter::dropSubstitutes() {
    battle_ = {};
    tuned_ = {};
    Q_EMIT changed();
}

void VisibilityFilter::bakeWithoutHidden() {
    std::vector<ObjectId> shapes;
    std::ranges::copy_if(document_->hidden(), std::back_inserter(shapes),
                         [](ObjectId object) { return isMapShape(object.kind); });
    const std::pair key{document_->battle().world, ObjectSet(std::move(shapes))};
    if (key.second.empty()) {
        worker_.cancel();
        key_ = {};
        world_.reset();
    } else if (document_->isBaked() && key != key_) {
        key_ = key;
        worker_.start({}, [this, key, baker = baker_, map = document_->scenario().map](
                              const std::stop_token& stop, const Worker::Report& /*report*/) {
            return [this, world = std::make_shared<const World>(
                              withoutShapes(*baker, map, key.second, *key.first, stop))] {
                world_ = world;
                Q_EMIT changed();
            };
        });
    }
}

std::shared_ptr<const Battle> VisibilityFilter::shownBattleOf(const Frame& frame) {
    const std::shared_ptr<const World>& world = world_ ? world_ : frame.battle->world;
    if (battle_.real != frame.battle || battle_.shown->world != world) {
        const Scenario& running = frame.battle->scenario;
        battle_ = {frame.battle, frame.battle};
        if (world_ || !looksAsAuthored(running, document_->scenario())) {
            battle_.shown =
                std::make_shared<Battle>(Battle{withAuthoredLooks(running, document_->scenario()), world});
        }
    }
    return battle_.shown;
}

std::shared_ptr<const Scenario> VisibilityFilter::shownArchetypesOf(const Frame& frame) {
    const std::shared_ptr<const Scenario>& tuned = frame.archetypes.tuned;
    // Pictures come between whole frames, and must not push out the copy that was made for those.
    if (tuned.get() == &frame.battle->scenario) {
        return {battle_.shown, &battle_.shown->scenario};
    }
    if (tuned_.real != tuned) {
        tuned_ = {tuned, tuned};
        if (!looksAsAuthored(*tuned, document_->scenario())) {
            tuned_.shown = std::make_shared<Scenario>(withAuthoredLooks(*tuned, document_->scenario()));
        }
    }
    return tuned_.shown;
}

std::shared_ptr<const Frame> VisibilityFilter::apply(const std::shared_ptr<const Frame>& frame) {
    const ObjectSet& hidden = document_->hidden();
    const std::shared_ptr<const Battle> battle = shownBattleOf(*frame);
    if (battle == frame->battle && hidden.ofKind(ObjectKind::Agent).empty() &&
        hidden.ofKind(ObjectKind::Link).empty()) {
        return frame;
    }
    auto shown = std::make_shared<Frame>(*frame);
    shown->battle = battle;
    shown->archetypes.tuned = shownArchetypesOf(*frame);
    for (std::vector<AgentPose>* agents : {&shown->agents, &shown->dying}) {
        std::erase_if(*agents, [&](const AgentPose& agent) {
            return hidden.contains({ObjectKind::Agent, indexOf(agent.id)});
        });
    }
    std::erase_if(shown->links,
                  [&](const auto& link) { return hidden.contains({ObjectKind::Link, indexOf(link.first)}); });
    return shown;
}

} // namespace muster::editor
