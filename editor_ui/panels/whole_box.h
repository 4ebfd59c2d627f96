#pragma once

#include <QSpinBox>

namespace muster::editor {

/// A box for a whole number from 1 to `most`.
inline QSpinBox* wholeBox(const QString& name, int value, int most, const QString& unit,
                          const QString& help) {
    auto* box = new QSpinBox;
    box->setObjectName(name);
    box->setRange(1, most);
    box->setValue(value);
    box->setSuffix(unit);
    box->setToolTip(help);
    box->setButtonSymbols(QSpinBox::NoButtons);
    return box;
}

} // namespace muster::editor
