#include "editor_ui/panels/field_editor.h"

#include "core/scenario/input_error.h"
#include "editor_ui/panels/text.h"
#include "editor_ui/panels/value_box.h"

#include <QCheckBox>
#include <QComboBox>
#include <QHBoxLayout>
#include <QRegularExpression>
#include <QWheelEvent>

namespace muster::editor {
namespace {

using Changed = std::function<void()>;

/// Scrolling the panel must not change the choice that passes under the pointer.
class ChoiceBox final : public QComboBox {
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

QStringList numbersAsText(const Value& value) {
    QStringList texts;
    if (const auto* whole = std::get_if<std::int64_t>(&value)) {
        texts.append(QString::number(*whole));
    } else if (const auto* real = std::get_if<double>(&value)) {
        texts.append(formatNumber(*real));
    } else if (const auto* numbers = std::get_if<Numbers>(&value)) {
        std::ranges::transform(*numbers, std::back_inserter(texts), formatNumber);
    }
    return texts;
}

Value numbersFromText(const Field& field, const QStringList& texts) {
    Numbers numbers;
    std::ranges::transform(texts, std::back_inserter(numbers), parseNumber);
    if (field.kind == FieldKind::Real) {
        return numbers.front();
    }
    if (field.kind != FieldKind::Integer) {
        return numbers;
    }
    if (numbers.front() != std::floor(numbers.front())) {
        throw InputError({}, {}, "a whole number is needed");
    }
    return static_cast<std::int64_t>(std::clamp(numbers.front(), -0x1p62, 0x1p62));
}

FieldEditor switchEditor(const Changed& changed) {
    auto* box = new QCheckBox;
    QObject::connect(box, &QCheckBox::clicked, changed);
    return {box, [box](const Value& value) { box->setChecked(value == Value(true)); },
            [box] { return Value(box->isChecked()); }};
}

FieldEditor choiceEditor(const Field& field, const Changed& changed) {
    auto* box = new ChoiceBox;
    for (const std::string_view choice : field.choices) {
        box->addItem(toQString(choice));
    }
    QObject::connect(box, &QComboBox::activated, changed);
    return {box,
            [box](const Value& value) {
                const auto* index = std::get_if<std::int64_t>(&value);
                box->setCurrentIndex(index != nullptr ? static_cast<int>(*index) : -1);
            },
            [box] { return Value(std::int64_t{box->currentIndex()}); }};
}

ValueBox* valueBox(Unit unit, const QString& placeholder, const Changed& changed) {
    auto* box = new ValueBox(toQString(symbolOf(unit)));
    box->setPlaceholderText(placeholder);
    QObject::connect(box, &QLineEdit::editingFinished, box, [box, changed] {
        if (box->isModified()) {
            box->setModified(false);
            changed();
        }
    });
    return box;
}

/// A box for each of `names`. Those at the end may be left empty, if the field allows.
FieldEditor numbersEditor(const Field& field, const QStringList& names, const Changed& changed) {
    auto* row = new QWidget;
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins({});
    layout->setSpacing(3);
    std::vector<ValueBox*> boxes;
    for (const QString& name : names) {
        boxes.push_back(
            valueBox(names.size() < 3 || &name == &names.back() ? field.unit : Unit::None, name, changed));
        layout->addWidget(boxes.back());
    }
    const auto show = [boxes](const Value& value) {
        const QStringList texts = numbersAsText(value);
        for (int index = 0; ValueBox * box : boxes) {
            box->setText(texts.value(index++));
        }
    };
    const auto read = [boxes, &field] {
        QStringList texts;
        std::ranges::transform(boxes, std::back_inserter(texts),
                               [](ValueBox* box) { return box->text().trimmed(); });
        if (field.isOptional && texts.join("").isEmpty()) {
            return Value();
        }
        if (field.kind == FieldKind::Point && texts.size() > 2 && texts.back().isEmpty()) {
            texts.removeLast();
        }
        return numbersFromText(field, texts);
    };
    return {row, show, read};
}

FieldEditor textEditor(const Field& field, const Changed& changed) {
    ValueBox* box = valueBox(Unit::None, QObject::tr("not set"), changed);
    return {box,
            [box](const Value& value) {
                const auto* text = std::get_if<std::string>(&value);
                box->setText(text != nullptr ? toQString(*text) : QString());
            },
            [box, &field] {
                return field.isOptional && box->text().isEmpty() ? Value() : Value(box->text().toStdString());
            }};
}

FieldEditor listEditor(const Field& field, const Changed& changed) {
    ValueBox* box = valueBox(field.unit, QObject::tr("none"), changed);
    return {box, [box](const Value& value) { box->setText(numbersAsText(value).join(", ")); },
            [box, &field] {
                // Between whole numbers a bare comma separates. Between others it is a decimal comma.
                const QRegularExpression separator(field.kind == FieldKind::Integers ? R"([,;\s])"
                                                                                     : R"(,\s|[;\s])");
                return numbersFromText(field, box->text().split(separator, Qt::SkipEmptyParts));
            }};
}

} // namespace

std::optional<FieldEditor> makeFieldEditor(const Field& field, const Changed& changed) {
    switch (field.kind) {
    case FieldKind::Bool:
        return switchEditor(changed);
    case FieldKind::Choice:
        return choiceEditor(field, changed);
    case FieldKind::Integer:
    case FieldKind::Real:
        return numbersEditor(field, {QObject::tr("not set")}, changed);
    case FieldKind::Interval:
        return numbersEditor(field, {QObject::tr("low"), QObject::tr("high")}, changed);
    case FieldKind::Point:
        return numbersEditor(field, QStringList{"x", "y", "z"}.first(field.length.most > 2 ? 3 : 2), changed);
    case FieldKind::Text:
        return textEditor(field, changed);
    case FieldKind::Reals:
    case FieldKind::Integers:
        return listEditor(field, changed);
    default:
        return std::nullopt;
    }
}

QString describeField(const Field& field) {
    QStringList lines{toQString(field.help)};
    const QString unit = toQString(symbolOf(field.unit));
    if (field.kind == FieldKind::Choice) {
        if (const auto* index = std::get_if<std::int64_t>(&field.defaultValue)) {
            lines.append(QObject::tr("Default: %1").arg(toQString(field.choices.at(*index))));
        }
    } else if (field.kind != FieldKind::Bool && field.kind != FieldKind::Text) {
        lines.append(QObject::tr("Range: %1 to %2 %3")
                         .arg(formatNumber(field.range.low), formatNumber(field.range.high), unit));
        if (const QStringList numbers = numbersAsText(field.defaultValue); !numbers.empty()) {
            lines.append(QObject::tr("Default: %1 %2").arg(numbers.join(", "), unit));
        }
    }
    return lines.join('\n');
}

} // namespace muster::editor
