// The slider that cuts away the top of the map, to see under roofs and bridges.
#pragma once

#include "editor_ui/viewport/view.h"

#include <QWidget>

namespace muster::editor {

class HeightCut : public QWidget {
public:
    explicit HeightCut(View& view);
};

} // namespace muster::editor
