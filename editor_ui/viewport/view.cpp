#include "editor_ui/viewport/view.h"

#include "core/authoring/shapes.h"
#include "core/world/world.h"
#include "editor_ui/document/map_queries.h"
#include "editor_ui/document/model_store.h"
#include "editor_ui/viewport/structure_box.h"
#include "editor_ui/viewport/terrain_mesh.h"
#include "editor_ui/viewport/wall_model.h"

namespace muster::editor {
namespace {

/// Metres of ground that stay in view around a framed object, and around a framed spot.
constexpr float framingMargin = 8;
constexpr float spotFramingMargin = 15;

struct ClosestApproach {
    float along = 0; ///< The ray.
    float miss = 0;
};

/// Where a ray comes closest to an upright segment.
ClosestApproach closestApproach(const Ray& ray, QVector3D foot, float height) {
    const QVector3D offset = foot - ray.origin;
    const float rise = ray.direction.z();
    const float level = std::max(1 - rise * rise, 1e-6F);
    const float up = (rise * QVector3D::dotProduct(offset, ray.direction) - offset.z()) / level;
    const QVector3D point = foot + upward * std::clamp(up, 0.0F, height);
    const float along = QVector3D::dotProduct(point - ray.origin, ray.direction);
    return {along, ray.at(along).distanceToPoint(point)};
}

void addWithMargin(Extent& extent, QVector3D point, float room) {
    extent.add(point - QVector3D(room, room, 0));
    extent.add(point + QVector3D(room, room, 0));
}

} // namespace

View::View(ModelStore& models) : models_(&models) {
    connect(&models, &ModelStore::changed, this, &View::changed);
}

void View::setFrame(std::shared_ptr<const Frame> frame) {
    const bool sameMap = frame_ && frame_->battle->world == frame->battle->world;
    const bool sameGates = sameMap && frame_->openGates == frame->openGates &&
                           frame_->gatesOpenFor == frame->gatesOpenFor &&
                           std::ranges::equal(frame_->teams(), frame->teams());
    frame_ = std::move(frame);
    if (!sameMap) {
        map_ = modelOf(*frame_->battle->world, frame_->battle->scenario.map);
        const Vec3d origin = frame_->battle->world->origin();
        camera_.moveBy(toQt(std::exchange(origin_, origin) - origin));
    }
    if (std::exchange(expectsAnotherMap_, false)) {
        setCutHeight(farAway);
        frameAll();
    } else if (!sameGates) {
        rebuildWalls();
    }
    Q_EMIT changed();
}

void View::setCamera(const Camera& camera) {
    const bool onlyProjection = camera.topDown() != camera_.topDown();
    camera_ = camera;
    framesAll_ = framesAll_ && onlyProjection;
    resize(camera.viewSize());
}

void View::frameAll() {
    framesAll_ = true;
    resize(camera_.viewSize());
}

void View::resize(QSizeF size) {
    camera_.setViewSize(size);
    if (framesAll_) {
        camera_.frame(map_.extent);
    }
    Q_EMIT changed();
}

void View::frameSelection(const Selection& selection) {
    if (!frame_) {
        return;
    }
    Extent extent;
    for (const AgentPose& agent : frame_->agents) {
        if (selection.contains({ObjectKind::Agent, indexOf(agent.id)}) ||
            selection.contains({ObjectKind::Archetype, indexOf(agent.archetype)})) {
            addWithMargin(extent, toScene(agent.position), framingMargin + 4 * agent.radius);
        }
    }
    const World& world = *frame_->battle->world;
    for (const ObjectId object : selection) {
        // An agent that has died is shown where it started.
        if (object.kind == ObjectKind::Agent && frame_->find(AgentId{object.index}) != nullptr) {
            continue;
        }
        for (const Outline& outline : outlinesOf(frame_->battle->scenario, object)) {
            for (const Point& point : outline.points) {
                addWithMargin(extent, toScene(placeOnGround(world, point)), framingMargin);
            }
        }
    }
    Camera camera = camera_;
    camera.frame(selection.contains({ObjectKind::Map}) ? map_.extent : extent);
    setCamera(camera);
    if (const auto id = selected<AgentId>(selection); id && frame_->find(*id) != nullptr) {
        revealAgent(*frame_->find(*id));
    }
}

void View::frameSpot(Vec3d spot) {
    Extent extent;
    addWithMargin(extent, toScene(spot), spotFramingMargin);
    Camera camera = camera_;
    camera.frame(extent);
    setCamera(camera);
}

void View::revealAgent(const AgentPose& agent) {
    const QVector3D waist = toScene(agent.position) + upward * (agent.height / 2);
    const auto seenFrom = [&](const Camera& camera) {
        const Ray ray = camera.rayThrough(camera.project(waist).value_or(QPointF()));
        return waist.z() < cutHeight_ &&
               distanceToMap(ray).value_or(farAway) > ray.origin.distanceToPoint(waist);
    };
    constexpr QPointF steeper(0, 40);
    Camera camera = camera_;
    for (int attempt = 0; attempt < 4; ++attempt, camera.orbit(steeper)) {
        if (seenFrom(camera)) {
            setCamera(camera);
            return;
        }
    }
    // Metres over its head, which leave its health bar in view.
    constexpr float headroom = 0.4F;
    setCutHeight(waist.z() + agent.height / 2 + headroom);
}

bool View::showsAnyOf(OverlaySubject subject) const {
    return std::ranges::any_of(overlays_, [&](OverlayId id) { return overlayOf(id).subject == subject; });
}

void View::show(OverlayId overlay, bool shown) {
    if (shown == shows(overlay)) {
        return;
    }
    if (const OverlaySubject subject = overlayOf(overlay).subject;
        shown && (subject == OverlaySubject::Cells || subject == OverlaySubject::Crowd)) {
        std::erase_if(overlays_, [&](OverlayId id) { return overlayOf(id).subject == subject; });
    }
    if (shown) {
        overlays_.insert(overlay);
    } else {
        overlays_.erase(overlay);
    }
    Q_EMIT overlaysChanged();
    Q_EMIT changed();
}

std::optional<GroundWindow> View::windowFor(OverlaySubject subject) const {
    if (!frame_ || !showsAnyOf(subject)) {
        return std::nullopt;
    }
    // Powers of two, snapped to their own lattice, so that most camera moves ask for the same window.
    const double pixel = camera_.metresPerPixel(camera_.target());
    const double spacing =
        std::exp2(std::ceil(std::log2(std::max(pixel * (subject == OverlaySubject::Flow ? 20 : 4), 0.5))));
    const double reach = pixel * std::max(camera_.viewSize().width(), camera_.viewSize().height()) *
                         (camera_.topDown() ? 0.5 : 0.9);
    const double block = 8 * spacing;
    const auto snapped = [&](double offset) {
        return origin_.xy() + Vec2d{std::floor((camera_.target().x() + offset) / block),
                                    std::floor((camera_.target().y() + offset) / block)} *
                                  block;
    };
    return GroundWindow{{snapped(-reach), snapped(reach + block)}, spacing};
}

void View::setCutHeight(float height) {
    cutHeight_ = height;
    rebuildWalls();
    Q_EMIT cutChanged();
    Q_EMIT changed();
}

void View::rebuildWalls() {
    if (frame_) {
        walls_ = std::make_shared<LitMesh>(wallsOf(*frame_->battle->world, frame_->openGates,
                                                   frame_->gatesOpenFor, frame_->teams(), cutHeight_));
    }
}

std::optional<float> View::distanceToMap(const Ray& ray) const {
    float nearest = map_.terrain ? map_.terrain->castRay(ray, cutHeight_).value_or(farAway) : farAway;
    for (const LitMesh* mesh : {&map_.floor, &map_.scenery, walls_.get()}) {
        nearest = std::min(nearest, castRay(*mesh, ray, cutHeight_).value_or(farAway));
    }
    return nearest < farAway ? std::optional(nearest) : std::nullopt;
}

QVector3D View::pointUnder(QPointF pixel) const {
    const Ray ray = camera_.rayThrough(pixel);
    if (const auto distance = distanceToMap(ray)) {
        return ray.at(*distance);
    }
    return ray.atHeight(camera_.target().z()).value_or(camera_.target());
}

std::optional<AgentId> View::agentUnder(QPointF pixel) const {
    if (!frame_) {
        return std::nullopt;
    }
    constexpr float slackPixels = 6;
    const Ray ray = camera_.rayThrough(pixel);
    const float hidden = distanceToMap(ray).value_or(farAway);
    // A direct hit beats a near miss. Of hits the nearest to the eye wins, and of misses the narrowest.
    std::pair best{true, farAway};
    std::optional<AgentId> found;
    const auto offer = [&](AgentId agent, std::pair<bool, float> rank) {
        if (rank < best) {
            best = rank;
            found = agent;
        }
    };
    for (const AgentPose& agent : frame_->agents) {
        const QVector3D feet = toScene(agent.position);
        const float slack = slackPixels * camera_.metresPerPixel(feet);
        if (agent.isStructure()) {
            // Most are nowhere near the ray, and making a box costs more than finding that out.
            const bool isNear =
                feet.distanceToLine(ray.origin, ray.direction) < 2 * agent.radius + agent.height + slack;
            if (isNear && feet.z() <= cutHeight_) {
                const StructureBox box = StructureBox::of(*this, agent);
                if (const std::optional<float> hit = box.castRay(ray, 0); hit && *hit <= hidden) {
                    offer(agent.id, {false, *hit});
                } else if (const std::optional<float> graze = box.castRay(ray, slack);
                           graze && *graze <= hidden) {
                    offer(agent.id, {true, slack});
                }
            }
            continue;
        }
        const float girth = 0.8F * agent.radius;
        const ClosestApproach approach = closestApproach(ray, feet, std::max(agent.height - girth, 0.0F));
        if (approach.miss > agent.radius + slack || approach.along < 0 || feet.z() > cutHeight_ ||
            approach.along > hidden + agent.radius + slack) {
            continue;
        }
        const bool missed = approach.miss > girth;
        offer(agent.id, {missed, missed ? approach.miss : approach.along});
    }
    return found;
}

} // namespace muster::editor
