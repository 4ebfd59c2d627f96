// muster.h: where a game draws each agent.
#include "core/api/objects.h"
#include "core/api/sorted_cursor.h"
#include "core/math/trig.h"
#include "core/platform/compiler.h"

using namespace muster;
using namespace muster::api;

namespace {

/// (x, y, z, w).
using Quaternion = std::array<float, 4>;

/// Visits each agent as it stood `1 - alpha` of a tick ago. Its heading is then no unit vector.
void forEachInterpolated(TickView& view, double alpha, const auto& visit) {
    const double back = 1 - alpha;
    SortedCursor earlier(view.transformsBefore());
    for (AgentTransform now : view.transforms()) {
        if (const AgentTransform* before = earlier.find(now.id, &AgentTransform::id)) {
            const Vec2<float> heading =
                now.heading + (before->heading - now.heading) * static_cast<float>(back);
            now.heading = heading == Vec2<float>{} ? now.heading : heading;
            now.tilt = now.tilt + (before->tilt - now.tilt) * static_cast<float>(back);
            now.position = now.position + (before->position - now.position) * back;
        }
        visit(now);
    }
}

/// The yaw, and then the shortest turn from straight up to the tilted up. Each is found unnormalised, as the
/// sum of no turn and the doubled one, which takes no trigonometry.
inline Quaternion rotationOf(Vec2<float> heading, Vec2<float> tilt) {
    const float reach = std::sqrt(heading.x * heading.x + heading.y * heading.y) + std::abs(heading.x);
    const float sine = heading.x >= 0 ? heading.y : std::copysign(reach, heading.y);
    const float cosine = heading.x >= 0 ? reach : std::abs(heading.y);
    const float lean = tilt.x * tilt.x + tilt.y * tilt.y;
    const float w = lean > 0 ? 1 + std::sqrt(std::max(1 - lean, 0.F)) : 2;
    const float scale = 1 / std::sqrt((sine * sine + cosine * cosine) * (lean + w * w));
    return {(tilt.x * sine - tilt.y * cosine) * scale, (tilt.x * cosine + tilt.y * sine) * scale,
            w * sine * scale, w * cosine * scale};
}

struct EngineTransform {
    Vec3<float> position;
    Quaternion rotation;
};

template <muster_axes Axes>
EngineTransform inAxes(const AgentTransform& agent, Vec3d origin) {
    const Vec3<float> p = as<float>(agent.position - origin);
    // Their models face along what is Muster's +Y, and so need a quarter turn less.
    constexpr bool facesY = Axes == MUSTER_AXES_UNITY || Axes == MUSTER_AXES_GODOT;
    const auto [x, y, z, w] =
        rotationOf(facesY ? Vec2<float>{agent.heading.y, -agent.heading.x} : agent.heading, agent.tilt);
    // A mirror also reverses a turn.
    if constexpr (Axes == MUSTER_AXES_UNREAL) {
        constexpr float centimetres = 100;
        return {Vec3<float>{p.x, -p.y, p.z} * centimetres, {-x, y, -z, w}};
    } else if constexpr (Axes == MUSTER_AXES_UNITY) {
        return {{p.x, p.z, p.y}, {-x, -z, -y, w}};
    } else if constexpr (Axes == MUSTER_AXES_GODOT) {
        return {{p.x, p.z, -p.y}, {x, z, -y, w}};
    } else {
        return {p, {x, y, z, w}};
    }
}

/// One part of each agent in a game's buffer, which need not be aligned.
template <typename Item>
class StridedWriter {
public:
    StridedWriter(void* first, std::size_t stride)
        : first_(static_cast<std::byte*>(first)), stride_(stride != 0 ? stride : sizeof(Item)) {
        if (first != nullptr && stride_ < sizeof(Item)) {
            refuseArgument("stride", "is less than what is written for an agent");
        }
    }

    /// Each number is stored on its own. To copy them as one would read back what was just written in smaller
    /// pieces, which stalls the CPU.
    void write(auto... numbers) {
        static_assert((sizeof numbers + ...) == sizeof(Item));
        if (first_ != nullptr) {
            std::byte* next = first_ + std::exchange(offset_, offset_ + stride_);
            (std::memcpy(std::exchange(next, next + sizeof numbers), &numbers, sizeof numbers), ...);
        }
    }

private:
    std::byte* first_;
    std::size_t stride_;
    std::size_t offset_ = 0;
};

template <muster_axes Axes>
MUSTER_FLATTEN void writeTransforms(TickView& view, double alpha, const muster_transform_buffer& buffer) {
    const Vec3d origin = positionOf(buffer.origin, "origin");
    StridedWriter<Vec3<float>> positions(buffer.positions, buffer.stride);
    StridedWriter<Quaternion> rotations(buffer.rotations, buffer.stride);
    StridedWriter<AgentId> agents(buffer.agents, buffer.stride);
    forEachInterpolated(view, alpha, [&](const AgentTransform& agent) {
        const auto [position, rotation] = inAxes<Axes>(agent, origin);
        positions.write(position.x, position.y, position.z);
        rotations.write(rotation[0], rotation[1], rotation[2], rotation[3]);
        agents.write(agent.id);
    });
}

} // namespace

muster_result muster_read_transforms(muster_sim sim, double alpha, const muster_transform** transforms,
                                     size_t* count) {
    return withSim(sim, [&](SimObject& object) {
        const ArrayOut out(transforms, count);
        within(alpha, {0, 1}, "alpha");
        object.transforms.clear();
        forEachInterpolated(object.run.view(), alpha, [&](const AgentTransform& agent) {
            const auto [x, y, z, w] = rotationOf(agent.heading, agent.tilt);
            object.transforms.push_back(
                {toC(agent.position),
                 {x, y, z, w},
                 static_cast<float>(toDegrees(std::atan2(agent.heading.y, agent.heading.x))),
                 indexOf(agent.id)});
        });
        out.give(object.transforms);
    });
}

muster_result muster_write_transforms(muster_sim sim, double alpha, const muster_transform_buffer* buffer,
                                      size_t* count) {
    return withSim(sim, [&](SimObject& object) {
        constexpr std::size_t longestStride = 65'536;
        constexpr std::array writers{writeTransforms<MUSTER_AXES_MUSTER>, writeTransforms<MUSTER_AXES_UNREAL>,
                                     writeTransforms<MUSTER_AXES_UNITY>, writeTransforms<MUSTER_AXES_GODOT>};

        size_t& written = required(count, "count");
        const muster_transform_buffer def =
            definitionIn(buffer, MUSTER_SIZE_THROUGH(muster_transform_buffer, origin));
        TickView& view = object.run.view();
        if (def.capacity < view.agentCount()) {
            refuseArgument("capacity", "is less than the " + std::to_string(view.agentCount()) + " agents");
        }
        if (def.stride > longestStride) {
            refuseArgument("stride", "is longer than the limit of " + std::to_string(longestStride));
        }
        writers.at(within(def.axes, 0, MUSTER_AXES_GODOT, "axes"))(view, within(alpha, {0, 1}, "alpha"), def);
        written = view.agentCount();
    });
}
