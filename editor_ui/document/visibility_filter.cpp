#include "editor_ui/document/visibility_filter.h"

#include "core/bake/bake.h"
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
    const Vec2d origin = real.origin().xy();
    draft.scenario.map.bounds = {origin + as<double>(real.bounds().low),
                                 origin + as<double>(real.bounds().high)};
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

} // namespace

VisibilityFilter::VisibilityFilter(const Document& document)
    : document_(&document), baker_(std::make_shared<Baker>()) {
    connect(&document, &Document::battleChanged, this, &VisibilityFilter::bakeWithoutHidden);
    connect(&document, &Document::hiddenOrLockedChanged, this, [this] {
        bakeWithoutHidden();
        Q_EMIT changed();
    });
}

void VisibilityFilter::bakeWithoutHidden() {
    std::vector<ObjectId> shapes;
    std::ranges::copy_if(document_->flags().hidden, std::back_inserter(shapes),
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

std::shared_ptr<const Frame> VisibilityFilter::apply(const std::shared_ptr<const Frame>& frame) {
    const ObjectSet& hidden = document_->flags().hidden;
    if (hidden.empty()) {
        realBattle_ = shownBattle_ = nullptr;
        return frame;
    }
    auto shown = std::make_shared<Frame>(*frame);
    std::erase_if(shown->agents, [&](const AgentPose& agent) {
        return hidden.contains({ObjectKind::Agent, indexOf(agent.id)});
    });
    if (world_) {
        if (realBattle_ != frame->battle || shownBattle_->world != world_) {
            realBattle_ = frame->battle;
            shownBattle_ = std::make_shared<Battle>(Battle{frame->battle->scenario, world_});
        }
        shown->battle = shownBattle_;
    }
    return shown;
}

} // namespace muster::editor
