// muster.h: how finely a game should draw each agent.
#include "core/api/objects.h"
#include "core/api/sorted_cursor.h"
#include "core/math/trig.h"

using namespace muster;
using namespace muster::api;

namespace {

/// How many metres a camera's view spans from bottom to top, where an agent stands.
class ViewHeight {
public:
    explicit ViewHeight(const muster_camera_def& camera)
        : eye_(positionOf(camera.position, "position")),
          fixed_(within(camera.ortho_height, {0, coordinateRange.high}, "ortho_height")) {
        const double angle = within(camera.field_of_view, {0, 179.9}, "field_of_view");
        perMetre_ = 2 * std::tan(toRadians(angle > 0 ? angle : 60) / 2);
    }

    float at(const AgentPose& pose) const {
        constexpr double least = 0.001;
        const Vec3d middle = pose.position + Vec3d{0, 0, pose.height / 2};
        return static_cast<float>(std::max(fixed_ > 0 ? fixed_ : perMetre_ * length(middle - eye_), least));
    }

private:
    Vec3d eye_;
    double fixed_;
    double perMetre_ = 0;
};

muster_render_lod lodOf(const AgentPose& pose, const LodShared& settings, float viewHeight,
                        const muster_render_lod* last) {
    static_assert(MUSTER_RENDER_HIDDEN == indexOf(RenderLevelId::Hidden));
    const float size = screenSizeOf(pose.radius, pose.height, viewHeight);
    const RenderLevelId id = settings.select(size, last ? RenderLevelId{last->level} : RenderLevelId::Hidden);
    const RenderLevel level =
        id == RenderLevelId::Hidden ? RenderLevel{.blend = 0} : settings.levels.at(indexOf(id));
    return {.agent = indexOf(pose.id),
            .screen_size = size,
            .level = indexOf(id),
            .is_actor = static_cast<std::uint8_t>(level.representation == Representation::Actor),
            .mesh = static_cast<std::uint8_t>(level.mesh),
            .blend = static_cast<std::uint8_t>(level.blend)};
}

} // namespace

muster_result muster_read_render_lods(muster_sim sim, const muster_camera_def* camera,
                                      const muster_render_lod** lods, size_t* count) {
    return withSim(sim, [&](SimObject& object) {
        const ArrayOut out(lods, count);
        const muster_camera_def def =
            definitionIn(camera, MUSTER_SIZE_THROUGH(muster_camera_def, ortho_height));
        const ViewHeight viewHeight(def);
        std::vector<muster_render_lod>& view =
            object.views.at(within(def.view, 0, static_cast<int>(object.views.size()) - 1, "view"));
        const std::span poses = object.run.view().poses();
        std::vector<LodShared> settings;
        const LiveArchetypes archetypes = object.run.view().archetypes();
        std::ranges::transform(archetypes.tuned->archetypes, std::back_inserter(settings), makeLodShared);
        SortedCursor<muster_render_lod> last(view);
        object.lods.clear();
        for (const AgentPose& pose : poses) {
            object.lods.push_back(lodOf(pose, settings[indexOf(pose.variant)], viewHeight.at(pose),
                                        last.find(indexOf(pose.id), &muster_render_lod::agent)));
        }
        view = object.lods;
        out.give(object.lods);
    });
}
