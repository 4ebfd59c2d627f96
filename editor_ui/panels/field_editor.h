// The widget that edits one field, chosen by the field's kind.
#pragma once

#include "core/authoring/field_edits.h"
#include "editor_ui/document/document.h"

#include <QWidget>

namespace muster::editor {

/// Throws InputError for text that is not a value of the field's kind.
using FieldChange = std::function<void(Draft&, const ObjectSet&, const FieldChain&)>;
using Commit = std::function<void(const FieldChange&)>;

struct FieldEditor {
    QWidget* widget = nullptr;
    /// With no value, the selected objects differ.
    std::function<void(const std::optional<Value>&)> show;
};

/// For any field that has a value. `commit` is called when the user has finished changing it. `document` is
/// where it looks for names to offer and for its folder, and must outlive it.
FieldEditor makeFieldEditor(const Field& field, const Document& document, const Commit& commit);

/// The field's help, range and default.
QString describeField(const Field& field);

/// Asks for a file of a map or a model.
std::optional<FilePath> chooseFile(QWidget& parent, const Field& field);

} // namespace muster::editor
