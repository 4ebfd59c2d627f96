// Sorts the agents in view into silhouettes and dots.
#pragma once

#include "editor_ui/viewport/view.h"

namespace muster::editor {

struct Crowd {
    struct Figure {
        QVector3D feet;
        float yaw = 0;
        QVector3D up;
        float radius = 0;
        float height = 0;
        Rgba colour;
    };
    struct Dot {
        QVector3D centre;
        float pixels = 0;
        Rgba colour;
    };

    struct Shadow {
        QVector3D centre;
        float radius = 0;
        QVector3D normal;
    };

    /// Indexed by `MoveModel`.
    std::array<std::vector<Figure>, 3> figures;
    std::vector<Shadow> shadows;
    std::vector<Dot> dots;
};

/// The `budget` agents that are largest on the screen get silhouettes, unless they are too small to show one.
Crowd arrangeCrowd(const View& view, std::size_t budget);

} // namespace muster::editor
