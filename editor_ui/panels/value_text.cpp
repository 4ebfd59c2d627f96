#include "editor_ui/panels/value_text.h"

#include "core/base/input_error.h"
#include "core/scenario/name_lists.h"
#include "editor_ui/document/qt_strings.h"
#include "editor_ui/panels/number_text.h"

#include <QRegularExpression>

namespace muster::editor {
namespace {

QString leftOutText() {
    return QObject::tr("left out");
}

QStringList choicesOf(const Field& field) {
    return field.kind == FieldKind::Bool ? QStringList{"no", "yes"} : toQStringList(field.choices);
}

} // namespace

QString valueText(const Field& field, const Value& value) {
    if (value == Value()) {
        return leftOutText();
    }
    if (const auto* flag = std::get_if<bool>(&value)) {
        return choicesOf(field).at(*flag ? 1 : 0);
    }
    if (field.kind == FieldKind::Choice) {
        return choicesOf(field).at(std::get<std::int64_t>(value));
    }
    if (const auto* text = std::get_if<std::string>(&value)) {
        return toQString(*text);
    }
    if (const auto* names = std::get_if<Names>(&value)) {
        return toQString(formatNames(*names));
    }
    if (const auto* factors = std::get_if<Factors>(&value)) {
        return toQString(formatFactors(*factors));
    }
    const QStringList numbers = numbersAsText(value);
    return numbers.empty() ? QObject::tr("none")
                           : (numbers.join(field.kind == FieldKind::Corners ? "; " : ", ") + ' ' +
                              toQString(symbolOf(field.unit)))
                                 .trimmed();
}

Value valueFromText(const Field& field, QString text) {
    text = text.trimmed();
    if (field.kind == FieldKind::NameList) {
        return parseNames(text.toStdString());
    }
    if (field.kind == FieldKind::FactorMap) {
        return parseFactors(text.toStdString(),
                            [](std::string_view number) { return parseNumber(toQString(number)); });
    }
    if (text == leftOutText() || text.isEmpty()) {
        return field.isOptional ? Value() : throw InputError({}, {}, "a value is needed");
    }
    if (const QStringList choices = choicesOf(field); !choices.empty()) {
        const std::int64_t index = choices.indexOf(text);
        if (index < 0) {
            throw InputError({}, {}, "expected one of: " + choices.join(", ").toStdString());
        }
        return field.kind == FieldKind::Bool ? Value(index == 1) : Value(index);
    }
    if (field.kind == FieldKind::Text) {
        return text.toStdString();
    }
    if (const QString symbol = toQString(symbolOf(field.unit)); text.endsWith(symbol) && text != symbol) {
        text.chop(symbol.size());
    }
    if (field.kind == FieldKind::Real || field.kind == FieldKind::Integer) {
        return numbersFromText(field, {text});
    }
    return numbersFromText(field, text == QObject::tr("none") ? QStringList() : splitNumbers(field, text));
}

QStringList namedValuesOf(const Field& field) {
    return choicesOf(field) + QStringList(field.isOptional ? 1 : 0, leftOutText());
}

QStringList numbersAsText(const Value& value) {
    QStringList texts;
    if (const auto* whole = std::get_if<std::int64_t>(&value)) {
        texts.append(QString::number(*whole));
    } else if (const auto* real = std::get_if<double>(&value)) {
        texts.append(formatNumber(*real));
    } else if (const auto* numbers = std::get_if<Numbers>(&value)) {
        std::ranges::transform(*numbers, std::back_inserter(texts), formatNumber);
    } else if (const auto* corners = std::get_if<Polygon>(&value)) {
        for (const Vec2d corner : *corners) {
            texts.append(formatNumber(corner.x) + ' ' + formatNumber(corner.y));
        }
    }
    return texts;
}

QStringList splitNumbers(const Field& field, const QString& text) {
    // Between whole numbers a bare comma separates. Between others it is a decimal comma.
    const QRegularExpression separator(field.kind == FieldKind::Integers ? R"([,;\s])" : R"(,\s|[;\s])");
    if (field.kind == FieldKind::Corners && text.contains(QRegularExpression(R"(,\S)"))) {
        // "0,0; 10,5" could be one point or two.
        for (const QString& point : text.split(';', Qt::SkipEmptyParts)) {
            if (const qsizetype count = point.split(separator, Qt::SkipEmptyParts).size();
                count != 0 && count != 2) {
                throw InputError({}, {}, "a comma is read as a decimal comma; write the points as 0 0; 10 5");
            }
        }
    }
    return text.split(separator, Qt::SkipEmptyParts);
}

Value numbersFromText(const Field& field, const QStringList& texts) {
    if (field.isOptional && texts.join("").isEmpty()) {
        return {};
    }
    Numbers numbers;
    std::ranges::transform(texts, std::back_inserter(numbers), parseNumber);
    if (field.kind == FieldKind::Real) {
        return numbers.front();
    }
    if (field.kind == FieldKind::Corners) {
        if (numbers.size() % 2 != 0) {
            throw InputError({}, {}, "each point needs an x and a y");
        }
        Polygon corners;
        for (std::size_t index = 0; index < numbers.size(); index += 2) {
            corners.push_back({numbers[index], numbers[index + 1]});
        }
        return corners;
    }
    if (field.kind != FieldKind::Integer) {
        return numbers;
    }
    if (numbers.front() != std::floor(numbers.front())) {
        throw InputError({}, {}, "a whole number is needed");
    }
    return static_cast<std::int64_t>(std::clamp(numbers.front(), -0x1p62, 0x1p62));
}

} // namespace muster::editor
