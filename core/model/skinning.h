// Poses a model's vertices at one moment of an animation.
#pragma once

#include "core/model/source_model.h"

namespace muster {

class SkinPose {
public:
    /// With no animation, it is the pose that the nodes rest in. `placement` is applied last.
    SkinPose(const SourceModel& model, const SourceModel::Animation* animation, double seconds,
             const Affine& placement);

    Vec3d positionOf(const SourceModel::Vertex& vertex) const;
    /// Of length 1.
    Vec3d normalOf(const SourceModel::Vertex& vertex) const;

private:
    std::vector<Affine> joints_;
};

} // namespace muster
