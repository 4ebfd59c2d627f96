// A row for each field of one schema, in groups that fold.
#pragma once

#include "editor_ui/document/field_edits.h"
#include "editor_ui/panels/field_editor.h"

#include <QScrollArea>

class QGridLayout;
class QLabel;
class QVBoxLayout;

namespace muster::editor {

/// Each row's widget is named by its field's path.
class PropertyForm : public QScrollArea {
public:
    PropertyForm(Document& document, const Schema& schema);

    /// `owner` must be of this form's schema.
    void showOwner(const FieldOwner& owner);

private:
    struct Row {
        Property property;
        QLabel* label = nullptr;
        FieldEditor editor;
        /// Why the last value was refused.
        QLabel* objection = nullptr;
    };

    static QGridLayout* addGroup(QVBoxLayout& column, const Field* group, bool unfolded);
    void addRow(QGridLayout& grid, const Property& property);
    void commit(const Row& row);

    Document* document_;
    FieldOwner owner_;
    std::vector<Row> rows_;
};

} // namespace muster::editor
