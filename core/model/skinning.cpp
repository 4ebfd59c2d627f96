#include "core/model/skinning.h"

#include <algorithm>
#include <numeric>

namespace muster {
namespace {

Vec3d between(Vec3d from, Vec3d to, double share) {
    return from + (to - from) * share;
}

/// By the shorter way round, and not of length 1. Keys lie close enough for a straight line to do.
Quaternion between(const Quaternion& from, const Quaternion& to, double share) {
    const double side = std::inner_product(from.begin(), from.end(), to.begin(), 0.0) < 0 ? -1 : 1;
    Quaternion mixed{};
    std::ranges::transform(from, to, mixed.begin(),
                           [&](double a, double b) { return a + (side * b - a) * share; });
    return mixed;
}

template <typename Held>
Held valueAt(const std::vector<AnimationKey<Held>>& keys, double seconds) {
    const auto next = std::ranges::upper_bound(keys, seconds, {}, &AnimationKey<Held>::seconds);
    if (next == keys.begin() || next == keys.end()) {
        return next == keys.begin() ? keys.front().value : keys.back().value;
    }
    const AnimationKey<Held>& last = next[-1];
    return between(last.value, next->value, (seconds - last.seconds) / (next->seconds - last.seconds));
}

Affine transformAt(const SourceModel::Channel& channel, double seconds) {
    return Affine::translation(valueAt(channel.positions, seconds)) *
           Affine::rotation(valueAt(channel.rotations, seconds)) *
           Affine::scaling(valueAt(channel.scales, seconds));
}

} // namespace

SkinPose::SkinPose(const SourceModel& model, const SourceModel::Animation* animation, double seconds,
                   const Affine& placement) {
    std::vector<Affine> nodes(model.nodes.size());
    std::ranges::transform(model.nodes, nodes.begin(), &SourceModel::Node::toParent);
    if (animation != nullptr) {
        for (const SourceModel::Channel& channel : animation->channels) {
            nodes[channel.node] = transformAt(channel, seconds);
        }
    }
    for (std::size_t node = 0; node < nodes.size(); ++node) {
        nodes[node] = (node == 0 ? placement : nodes[model.nodes[node].parent]) * nodes[node];
    }
    joints_.reserve(model.joints.size());
    for (const SourceModel::Joint& joint : model.joints) {
        joints_.push_back(nodes[joint.node] * joint.fromMesh);
    }
}

Vec3d SkinPose::positionOf(const SourceModel::Vertex& vertex) const {
    Vec3d position;
    for (std::size_t slot = 0; slot < SourceModel::jointsPerVertex; ++slot) {
        if (vertex.weights[slot] > 0) {
            position +=
                joints_[vertex.joints[slot]].point(as<double>(vertex.position)) * vertex.weights[slot];
        }
    }
    return position;
}

Vec3d SkinPose::normalOf(const SourceModel::Vertex& vertex) const {
    Vec3d normal;
    for (std::size_t slot = 0; slot < SourceModel::jointsPerVertex; ++slot) {
        if (vertex.weights[slot] > 0) {
            normal +=
                joints_[vertex.joints[slot]].direction(as<double>(vertex.normal)) * vertex.weights[slot];
        }
    }
    const double size = length(normal);
    return std::isnormal(size) ? normal * (1 / size) : Vec3d{0, 0, 1};
}

} // namespace muster
