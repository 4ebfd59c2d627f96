#include "editor_ui/panels/property_form.h"

#include "core/scenario/input_error.h"
#include "editor_ui/panels/icons.h"
#include "editor_ui/panels/text.h"

#include <QGridLayout>
#include <QToolButton>

namespace muster::editor {

PropertyForm::PropertyForm(Document& document, const Schema& schema) : document_(&document) {
    auto* page = new QWidget;
    auto* column = new QVBoxLayout(page);
    column->setContentsMargins(6, 0, 6, 6);
    column->setSpacing(3);

    constexpr int unfoldedGroups = 3;
    int groups = 0;
    std::span<const Field* const> route;
    QGridLayout* grid = nullptr;
    const std::vector<Property> properties = propertiesOf(schema);
    for (const Property& property : properties) {
        const auto next = property.groups();
        if (grid == nullptr || next.empty() != route.empty() ||
            (!next.empty() && next.front() != route.front())) {
            grid = addGroup(*column, next.empty() ? nullptr : next.front(), groups++ < unfoldedGroups);
        }
        if (next.size() > 1 && !std::ranges::equal(next, route)) {
            QLabel* title = plainLabel(toQString(next.back()->label()), TextRole::Title);
            title->setToolTip(plainToolTip(toQString(next.back()->help)));
            title->setContentsMargins(0, 5, 0, 0);
            grid->addWidget(title, grid->rowCount(), 0, 1, 2);
        }
        route = next;
        addRow(*grid, property);
    }
    column->addStretch();
    setWidget(page);
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
}

QGridLayout* PropertyForm::addGroup(QVBoxLayout& column, const Field* group, bool unfolded) {
    auto* body = new QWidget;
    auto* grid = new QGridLayout(body);
    grid->setContentsMargins(8, 2, 0, 6);
    grid->setVerticalSpacing(3);
    grid->setColumnStretch(0, 1);
    grid->setColumnStretch(1, 1);
    column.addWidget(body);
    if (group != nullptr) {
        auto* header = new QToolButton;
        header->setObjectName("groupHeader");
        header->setText(toQString(group->label()));
        header->setToolTip(plainToolTip(toQString(group->help)));
        header->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        header->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
        header->setIconSize({12, 12});
        const auto unfold = [header, body](bool shown) {
            header->setIcon(icon(shown ? "chevron_down" : "chevron_right", palette::muted));
            body->setHidden(!shown);
        };
        connect(header, &QToolButton::clicked, body, [unfold, body] { unfold(body->isHidden()); });
        column.insertWidget(column.count() - 1, header);
        unfold(unfolded);
    }
    return grid;
}

void PropertyForm::addRow(QGridLayout& grid, const Property& property) {
    const auto editor =
        makeFieldEditor(property.field(), [this, index = rows_.size()] { commit(rows_[index]); });
    if (!editor) {
        return;
    }
    const Row& row = rows_.emplace_back(Row{property, plainLabel(toQString(property.field().label())),
                                            *editor, plainLabel({}, TextRole::Warning)});
    const QString path = toQString(property.path());
    row.editor.widget->setObjectName(path);
    row.editor.widget->setAccessibleName(row.label->text());
    for (QWidget* widget : {static_cast<QWidget*>(row.label), row.editor.widget}) {
        widget->setToolTip(plainToolTip(path + '\n' + describeField(property.field())));
        widget->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    }
    row.objection->setObjectName(path + " objection");
    row.objection->setWordWrap(true);
    row.objection->hide();
    const int line = grid.rowCount();
    grid.addWidget(row.label, line, 0);
    grid.addWidget(row.editor.widget, line, 1);
    grid.addWidget(row.objection, line + 1, 0, 1, 2);
}

void PropertyForm::showOwner(const FieldOwner& owner) {
    owner_ = owner;
    for (const Row& row : rows_) {
        const Value value = fieldValue(document_->scenario(), owner, row.property);
        row.editor.show(value);
        row.objection->hide();
        // What the designer has changed stands out from the defaults.
        const bool isDefault = value == row.property.field().defaultValue || value == Value();
        QPalette colours = row.label->palette();
        colours.setColor(QPalette::WindowText, isDefault ? palette::muted : palette::white);
        row.label->setPalette(colours);
    }
}

void PropertyForm::commit(const Row& row) {
    try {
        setField(*document_, owner_, row.property, row.editor.read());
        row.objection->hide();
    } catch (const InputError& error) {
        const auto problem = std::ranges::find(error.problems(), Severity::Error, &Problem::severity);
        row.objection->setText(tr("Not applied: %1.").arg(toQString(problem->cause)));
        row.objection->show();
    }
}

} // namespace muster::editor
