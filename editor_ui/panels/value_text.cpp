#include "editor_ui/panels/value_text.h"

#include "editor_ui/panels/text.h"
#include "editor_ui/panels/value_box.h"

namespace muster::editor {

QString valueText(const Field& field, const Value& value) {
    QStringList numbers;
    if (const auto* flag = std::get_if<bool>(&value)) {
        return *flag ? "yes" : "no";
    }
    if (const auto* whole = std::get_if<std::int64_t>(&value)) {
        if (field.kind == FieldKind::Choice) {
            return toQString(field.choices.at(*whole));
        }
        numbers.append(QString::number(*whole));
    } else if (const auto* real = std::get_if<double>(&value)) {
        numbers.append(formatNumber(*real));
    } else if (const auto* list = std::get_if<Numbers>(&value)) {
        std::ranges::transform(*list, std::back_inserter(numbers), formatNumber);
    }
    return numbers.empty() ? QObject::tr("left out")
                           : (numbers.join(", ") + ' ' + toQString(symbolOf(field.unit))).trimmed();
}

} // namespace muster::editor
