#include "editor_ui/panels/option_bar.h"

#include "core/authoring/build_site.h"
#include "editor_ui/panels/team_box.h"
#include "editor_ui/panels/text.h"

#include <QComboBox>
#include <QDoubleSpinBox>
#include <QLineEdit>

namespace muster::editor {

OptionBar::OptionBar(Toolbox& toolbox, const Document& document) : toolbox_(&toolbox) {
    // A tool bar hides the whole of a widget that asks for more room than there is.
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    setObjectName("options");
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(4, 0, 4, 0);
    row->setSpacing(10);
    const Scenario& scenario = document.scenario();
    const auto fixed = [](const QStringList& names) { return [names] { return names; }; };

    addChoice(
        Option::Archetype, tr("Archetype"), [&scenario] { return listedNames(scenario.archetypes); },
        [](const ToolOptions& options) { return indexOf(options.archetype); },
        [](ToolOptions& options, int index) { options.archetype = static_cast<ArchetypeId>(index); });
    addStructureChoice(scenario);
    addTeamChoice(scenario);
    addNumber(Option::Yaw, tr("Yaw"), &ToolOptions::yaw, {-360, 360}, "°");
    auto* squad = new QLineEdit;
    squad->setPlaceholderText(tr("a new one"));
    squad->setFixedWidth(90);
    connect(squad, &QLineEdit::textEdited, this, [this](const QString& text) {
        change([&](ToolOptions& options) { options.squad = text.trimmed().toStdString(); });
    });
    add(Option::Squad, tr("Squad"), squad, [] {});
    addNumber(Option::Ranks, tr("Ranks"), &ToolOptions::ranks, {1, 500}, {});
    addNumber(Option::Count, tr("Count"), &ToolOptions::count, {1, limits::agents}, {});
    addChoice(
        Option::Order, tr("Order"), fixed({tr("move"), tr("attack-move")}),
        [](const ToolOptions& options) { return options.order == OrderKind::Move ? 0 : 1; },
        [](ToolOptions& options, int index) {
            options.order = index == 0 ? OrderKind::Move : OrderKind::AttackMove;
        });
    addChoice(
        Option::Formation, tr("Formation"), fixed(QStringList(tr("none")) + enumNameList<FormationShape>()),
        [](const ToolOptions& options) { return options.formation ? indexOf(*options.formation) + 1 : 0; },
        [](ToolOptions& options, int index) {
            options.formation =
                index > 0 ? std::optional(static_cast<FormationShape>(index - 1)) : std::nullopt;
        });
    addChoice(
        Option::Sculpt, tr("Brush"), fixed(enumNameList<SculptKind>()),
        [](const ToolOptions& options) { return indexOf(options.sculpt); },
        [](ToolOptions& options, int index) { options.sculpt = static_cast<SculptKind>(index); });
    addNumber(Option::Sculpt, tr("By"), &ToolOptions::amount, {0.1, 1000}, " m");
    const auto areas = [&scenario] { return listedNames(scenario.map.allAreaKinds()); };
    addChoice(
        Option::Area, tr("Kind"), areas,
        [areas](const ToolOptions& options) { return areas().indexOf(toQString(options.area)); },
        [areas](ToolOptions& options, int index) { options.area = areas().at(index).toStdString(); });
    addNumber(Option::Radius, tr("Radius"), &ToolOptions::radius, toolRadiusRange, " m");
    addNumber(Option::Height, tr("Height"), &ToolOptions::height, {0.1, 1000}, " m");
    addNumber(Option::Thickness, tr("Thickness"), &ToolOptions::thickness, {0.1, 100}, " m");
    addNumber(Option::Width, tr("Width"), &ToolOptions::width, {0.1, 1000}, " m");
    addNumber(Option::Rise, tr("Rise"), &ToolOptions::rise, {0, 20}, " m");
    addChoice(
        Option::Link, tr("Link"), fixed(enumNameList<LinkKind>()),
        [](const ToolOptions& options) { return indexOf(options.link); },
        [](ToolOptions& options, int index) { options.link = static_cast<LinkKind>(index); });
    static constexpr std::array steps{0.0, 0.25, 0.5, 1.0, 2.0, 5.0, 10.0};
    addChoice(
        Option::Snap, tr("Snap"), fixed({tr("off"), "0.25 m", "0.5 m", "1 m", "2 m", "5 m", "10 m"}),
        [](const ToolOptions& options) { return std::ranges::find(steps, options.snap) - steps.begin(); },
        [](ToolOptions& options, int index) { options.snap = steps.at(index); });
    controls_.back().holder->setToolTip(
        tr("To the grid and to corners, and turns to 15°. Hold Ctrl to go free."));
    row->addStretch();

    connect(&toolbox, &Toolbox::toolChanged, this, &OptionBar::refresh);
    connect(&toolbox, &Toolbox::optionsChanged, this, &OptionBar::refresh);
    refresh();
}

void OptionBar::add(Option option, const QString& label, QWidget* editor, std::function<void()> refresh) {
    auto* holder = new QWidget;
    auto* row = new QHBoxLayout(holder);
    row->setContentsMargins({});
    row->setSpacing(4);
    // A team's flag and name say what it is, and the bar has no room to spare.
    if (option != Option::Team) {
        row->addWidget(plainLabel(label, TextRole::Muted));
    }
    row->addWidget(editor);
    holder->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred);
    editor->setObjectName("option " + label);
    editor->setAccessibleName(label);
    layout()->addWidget(holder);
    controls_.push_back({option, holder, std::move(refresh)});
}

template <typename Number, typename Owner>
void OptionBar::addNumber(Option option, const QString& label, Number Owner::* member, Interval range,
                          const QString& unit) {
    auto* box = new QDoubleSpinBox;
    box->setDecimals(std::is_integral_v<Number> ? 0 : 1);
    box->setRange(range.low, range.high);
    box->setSuffix(unit);
    box->setButtonSymbols(QSpinBox::NoButtons);
    box->setFixedWidth(unit.isEmpty() && range.high < 1'000 ? 42 : 66);
    connect(box, &QDoubleSpinBox::valueChanged, this, [this, member](double value) {
        change([&](ToolOptions& options) { options.*member = static_cast<Number>(value); });
    });
    // The keys go back to being shortcuts.
    connect(box, &QDoubleSpinBox::editingFinished, box, &QWidget::clearFocus);
    add(option, label, box, [this, box, member] {
        if (const QSignalBlocker quiet(box); !box->hasFocus()) {
            box->setValue(toolbox_->options().*member);
        }
    });
}

void OptionBar::addChoice(Option option, const QString& label, std::function<QStringList()> names,
                          std::function<qsizetype(const ToolOptions&)> get,
                          std::function<void(ToolOptions&, int)> set) {
    auto* box = new QComboBox;
    box->setFocusPolicy(Qt::TabFocus);
    box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    box->setMaximumWidth(140);
    box->setPlaceholderText(tr("none yet"));
    connect(box, &QComboBox::activated, this, [this, set = std::move(set)](int index) {
        change([&](ToolOptions& options) { set(options, index); });
    });
    add(option, label, box, [this, box, names = std::move(names), get = std::move(get)] {
        box->clear();
        box->addItems(names());
        box->setCurrentIndex(static_cast<int>(get(toolbox_->options())));
    });
}

void OptionBar::addStructureChoice(const Scenario& scenario) {
    addChoice(
        Option::Structure, tr("Structure"),
        [&scenario] {
            QStringList names;
            for (const ArchetypeId id : structuresOf(scenario)) {
                names.append(toQString(scenario.archetypes[indexOf(id)].name));
            }
            return names;
        },
        [&scenario](const ToolOptions& options) {
            const std::vector<ArchetypeId> structures = structuresOf(scenario);
            return std::ranges::find(structures, options.structure.value_or(ArchetypeId{})) -
                   structures.begin();
        },
        [&scenario](ToolOptions& options, int index) {
            options.structure = structuresOf(scenario).at(index);
        });
}

void OptionBar::addTeamChoice(const Scenario& scenario) {
    auto* box = new TeamBox;
    box->setToolTip(tr("Choose a team, or type any team's number"));
    connect(box, &TeamBox::chosen, this,
            [this, box] { change([&](ToolOptions& options) { options.team = box->team().value(); }); });
    add(Option::Team, tr("Team"), box, [this, box, &scenario] {
        box->offer(scenario.teams, teamsToOffer(scenario));
        box->setTeam(toolbox_->options().team);
    });
}

void OptionBar::change(const std::function<void(ToolOptions&)>& set) {
    ToolOptions options = toolbox_->options();
    set(options);
    toolbox_->setOptions(std::move(options));
}

void OptionBar::refresh() {
    for (const Control& control : controls_) {
        const bool isRead = toolbox_->current().options.testFlag(control.option);
        control.holder->setVisible(isRead);
        if (isRead) {
            control.refresh();
        }
    }
}

} // namespace muster::editor
