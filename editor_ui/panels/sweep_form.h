// What a sweep is to vary, and for how long.
#pragma once

#include "core/trials/sweep_plan.h"

#include <QWidget>

class QComboBox;
class QLineEdit;
class QSpinBox;

namespace muster::editor {

class SweepForm : public QWidget {
public:
    /// Keeps the reference. `button` goes at the form's end.
    SweepForm(const Scenario& scenario, QWidget* button);

    /// Lists the scenario's fields as they are now.
    void listFields();
    /// The form's first field is the last axis, which a plot runs across. Throws InputError.
    SweepPlan plan() const;

private:
    struct Row {
        QComboBox* field = nullptr;
        QLineEdit* values = nullptr;
    };

    Row makeRow(const QString& name, const QString& hint);

    const Scenario* scenario_;
    std::array<Row, 2> rows_;
    QSpinBox* seeds_;
    QSpinBox* seconds_;
};

} // namespace muster::editor
