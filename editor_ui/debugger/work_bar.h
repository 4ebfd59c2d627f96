// A worker's progress, and a button that cancels it.
#pragma once

#include "editor_ui/document/worker.h"

#include <QWidget>

namespace muster::editor {

/// It shows only while there is work.
class WorkBar : public QWidget {
public:
    explicit WorkBar(Worker& worker);
};

} // namespace muster::editor
