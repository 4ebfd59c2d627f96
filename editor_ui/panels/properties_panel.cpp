#include "editor_ui/panels/properties_panel.h"

#include "core/authoring/editor_infos.h"
#include "editor_ui/panels/archetype_preview.h"
#include "editor_ui/panels/controls.h"
#include "editor_ui/panels/icons.h"
#include "editor_ui/panels/text.h"
#include "editor_ui/panels/value_box.h"

#include <QStackedWidget>
#include <QTabBar>

namespace muster::editor {
namespace {

constexpr int ownTab = 0;
constexpr int archetypeTab = 1;

QString usersOf(const Scenario& scenario, ArchetypeId id) {
    const auto placed = std::ranges::count(scenario.agents, id, &Placement::archetype);
    const auto spawners = std::ranges::count_if(scenario.spawners, [&](const Spawner& spawner) {
        return std::ranges::count(spawner.archetypes, id, &SpawnedArchetype::archetype) > 0;
    });
    QString agents = placed == 1 ? QObject::tr("Archetype of 1 agent")
                                 : QObject::tr("Archetype of %L1 agents").arg(placed);
    if (spawners == 0) {
        return agents;
    }
    return agents +
           (spawners == 1 ? QObject::tr(" and 1 spawner") : QObject::tr(" and %1 spawners").arg(spawners));
}

} // namespace

PropertiesPanel::PropertiesPanel(Document& document, const RunController& run)
    : document_(&document),
      run_(&run),
      top_(new QWidget),
      heading_(new Heading),
      ownerTabs_(new QTabBar),
      name_(new ValueBox(tr("name"))),
      preview_(new ArchetypePreview(document.models())),
      search_(searchBox("findField", tr("Find a field"))),
      hint_(hintLabel({})),
      pages_(new QStackedWidget) {
    setAttribute(Qt::WA_StyledBackground);
    ownerTabs_->setObjectName("whose");
    ownerTabs_->setFocusPolicy(Qt::NoFocus);
    ownerTabs_->addTab({});
    ownerTabs_->addTab(tr("Archetype"));
    name_->setObjectName("name");
    name_->setToolTip(tr("Its name. Whatever refers to it follows a change."));
    search_->setClearButtonEnabled(true);
    pages_->addWidget(hint_);

    auto* boxes = new QHBoxLayout;
    boxes->setContentsMargins(6, 2, 6, 4);
    boxes->addWidget(name_, 1);
    boxes->addWidget(search_, 1);
    auto* column = new QVBoxLayout(top_);
    column->setContentsMargins({});
    column->setSpacing(2);
    column->addWidget(ownerTabs_);
    column->addWidget(heading_);
    column->addWidget(preview_);
    column->addLayout(boxes);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(top_);
    layout->addWidget(pages_, 1);

    connect(&document, &Document::edited, this, &PropertiesPanel::refresh);
    connect(&document, &Document::selectionChanged, this, [this] {
        if (selection_ != document_->selection()) {
            refresh();
        }
    });
    connect(&document, &Document::replaced, search_, &QLineEdit::clear);
    connect(ownerTabs_, &QTabBar::currentChanged, this, &PropertiesPanel::refresh);
    name_->onTyped([this] { rename(); });
    connect(search_, &QLineEdit::textChanged, this, [this](const QString& words) {
        for (const auto& [kind, form] : forms_) {
            form->filter(words);
        }
    });
    refresh();
}

ObjectSet PropertiesPanel::selectedArchetypes() const {
    const Scenario& scenario = document_->scenario();
    const std::optional<AgentId> agent = selected<AgentId>(selection_);
    const AgentPose* spawned = agent && indexOf(*agent) >= scenario.agents.size() && run_->frame()
                                   ? run_->frame()->find(*agent)
                                   : nullptr;
    return spawned != nullptr ? existing(scenario, spawned->archetype) : archetypesOf(scenario, selection_);
}

void PropertiesPanel::refresh() {
    const Scenario& scenario = document_->scenario();
    selection_ = document_->selection();
    objects_ = existing(scenario, selection_);
    const std::optional<ObjectKind> own = objects_.commonKind();
    const bool hasArchetypes = own == ObjectKind::Agent || own == ObjectKind::Spawner;
    if (objects_.empty() || (hasArchetypes && ownerTabs_->currentIndex() == archetypeTab)) {
        objects_ = selectedArchetypes();
    }
    const std::optional<ObjectKind> kind = objects_.commonKind();
    top_->setVisible(kind.has_value());
    if (!kind) {
        if (!objects_.empty()) {
            hint_->setText(tr("%1 are selected.\n\nSelect objects of one kind to edit their fields together.")
                               .arg(toQString(describeSet(objects_))));
        } else {
            hint_->setText(
                selection_.empty()
                    ? tr("Select anything to edit its fields.\n\nThe run is computed again after each edit, "
                         "and stays at the same tick.")
                    : tr("A spawner made this agent.\n\nSelect the spawner or the archetype to edit it."));
        }
        pages_->setCurrentWidget(hint_);
        return;
    }
    ownerTabs_->setVisible(hasArchetypes);
    ownerTabs_->setTabText(ownTab, own == ObjectKind::Agent ? tr("Agent") : tr("Spawner"));
    PropertyForm*& form = forms_[*kind];
    if (form == nullptr) {
        form = new PropertyForm(*document_, *kind);
        pages_->addWidget(form);
    }
    // A search for one kind's field would leave another kind's form empty.
    if (std::exchange(searchedKind_, kind) != kind) {
        search_->clear();
    }
    form->showObjects(objects_);
    pages_->setCurrentWidget(form);
    showHeading(*kind);
}

void PropertiesPanel::showHeading(ObjectKind kind) {
    const Scenario& scenario = document_->scenario();
    const ObjectId first = *objects_.begin();
    const bool alone = objects_.size() == 1;
    const QString title = toQString(alone ? titleOf(scenario, first) : describeSet(objects_));
    QString detail = alone ? toQString(placeOf(scenario, first)) : tr("An edit goes to all of them");
    if (alone && kind == ObjectKind::Archetype) {
        detail = usersOf(scenario, static_cast<ArchetypeId>(first.index));
        preview_->showArchetype(scenario.archetypes[first.index]);
    } else if (!isListed(kind)) {
        detail = kind == ObjectKind::Map ? tr("Its extent, its ground and its costs")
                                         : tr("Stepping, teams, alliances and variables");
    }
    heading_->set(iconOf(scenario, first), title, detail);
    preview_->setVisible(alone && kind == ObjectKind::Archetype);
    const Schema& schema = schemaOfKind(kind);
    name_->setVisible(alone && (schema.name || hasEditorInfo(kind)));
    name_->setText(
        toQString(schema.name ? schema.name(structOf(scenario, first)) : editorInfoOf(scenario, first).name));
}

void PropertiesPanel::rename() {
    if (const std::optional<ObjectId> object = objects_.only()) {
        const std::string name = name_->text().trimmed().toStdString();
        document_->tryEdit(tr("Rename %1").arg(toQString(describeSet(*object))),
                           [&](Draft& draft) { renameObject(draft, *object, name); });
        refresh();
    }
}

void PropertiesPanel::editName() {
    if (name_->isVisible()) {
        name_->setFocus();
    }
}

void PropertiesPanel::showField(const ObjectSet& objects, const QString& path) {
    const bool throughAgents = objects != selection_ && objects == selectedArchetypes();
    ownerTabs_->setCurrentIndex(throughAgents ? archetypeTab : ownTab);
    if (!throughAgents) {
        document_->select(objects);
    }
    search_->clear();
    if (const std::optional<ObjectKind> kind = objects_.commonKind()) {
        forms_.at(*kind)->showField(path);
    }
}

} // namespace muster::editor
