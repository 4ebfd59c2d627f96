// A field's value as a line of text, and back.
#pragma once

#include "core/scenario/schema.h"

#include <QStringList>

namespace muster::editor {

/// "3 m/s", "orca", "0, 0.1 s"
QString valueText(const Field& field, const Value& value);
/// Reads what `valueText` writes, with or without the unit. Throws InputError.
Value valueFromText(const Field& field, QString text);
/// The texts that stand for a choice, or for no value.
QStringList namedValuesOf(const Field& field);

/// A text for each number, or for each corner.
QStringList numbersAsText(const Value& value);
/// These two throw InputError.
QStringList splitNumbers(const Field& field, const QString& text);
Value numbersFromText(const Field& field, const QStringList& texts);

} // namespace muster::editor
