// The top of a panel that shows one thing: its icon, its name, and a few words on it.
#pragma once

#include <QLabel>

namespace muster::editor {

class Heading : public QWidget {
public:
    Heading();

    void set(const QIcon& picture, const QString& title, const QString& detail);

private:
    QLabel* picture_;
    QLabel* title_;
    QLabel* detail_;
};

} // namespace muster::editor
