// While an agent is driven, the arrows and W, A, S and D steer it, wherever the keyboard's focus is.
#pragma once

#include "editor_ui/debugger/debugger.h"

#include <set>

namespace muster::editor {

class DriveKeys : public QObject {
public:
    DriveKeys(Debugger& debugger, QObject* parent);

    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void steer() const;

    Debugger* debugger_;
    std::set<Qt::Key> held_;
};

} // namespace muster::editor
