// One agent by itself, as it stands, walks, strikes and dies in turn. It is drawn without OpenGL, since a
// panel cannot share the viewport's window.
#pragma once

#include "core/model/baked_model.h"
#include "core/scenario/archetype.h"

#include <QImage>

namespace muster::editor {

struct Model;

/// An archetype with no attack does not strike.
Clip portraitClipAt(const Archetype& archetype, double seconds);

/// Of its model, or of its figure if that is null.
QImage portraitOf(const Archetype& archetype, const Model* model, double seconds, int side);

} // namespace muster::editor
