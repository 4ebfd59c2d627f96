// What a sweep is to vary, and for how long.
#pragma once

#include "core/trials/field_path.h"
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
        /// Its first item is for no object, and the rest are `objects_`.
        QComboBox* object = nullptr;
        /// Each item holds its path.
        QComboBox* field = nullptr;
        QLineEdit* values = nullptr;
    };

    Row makeRow(const QString& name);
    /// It stays on the field of the same label, if the object has one.
    void listFieldsOf(const Row& row) const;
    void suggestValues(const Row& row) const;

    const Scenario* scenario_;
    std::vector<PickableObject> objects_;
    std::array<Row, 2> rows_;
    QSpinBox* seeds_;
    QSpinBox* seconds_;
};

} // namespace muster::editor
