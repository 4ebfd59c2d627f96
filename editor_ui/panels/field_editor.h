// The widget that edits one field, chosen by the field's kind.
#pragma once

#include "core/scenario/schema.h"

#include <QWidget>

namespace muster::editor {

struct FieldEditor {
    QWidget* widget = nullptr;
    std::function<void(const Value&)> show;
    /// Throws InputError for text that is not a value of the field's kind.
    std::function<Value()> read;
};

/// `changed` is called when the user has finished changing it. Empty for a kind that has no editor.
std::optional<FieldEditor> makeFieldEditor(const Field& field, const std::function<void()>& changed);

/// The field's help, range and default.
QString describeField(const Field& field);

} // namespace muster::editor
