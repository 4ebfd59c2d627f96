#include "editor_ui/panels/properties_panel.h"

#include "editor_ui/panels/icons.h"
#include "editor_ui/panels/text.h"

#include <QVBoxLayout>

namespace muster::editor {

PropertiesPanel::PropertiesPanel(Document& document)
    : document_(&document), heading_(new Heading), pages_(new QStackedWidget) {
    pages_->addWidget(
        hintLabel(tr("Select an agent or an archetype to edit its fields.\n\n"
                     "The run is computed again after each edit, and stays at the same tick.")));
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(heading_);
    layout->addWidget(pages_, 1);
    connect(&document, &Document::selectionChanged, this, &PropertiesPanel::refresh);
    connect(&document, &Document::edited, this, &PropertiesPanel::refresh);
    refresh();
}

void PropertiesPanel::refresh() {
    const auto owner = fieldOwnerOf(document_->scenario(), document_->selection());
    heading_->setHidden(!owner);
    if (!owner) {
        pages_->setCurrentIndex(0);
        return;
    }
    const Schema& schema = schemaOfOwner(*owner);
    PropertyForm*& form = forms_[&schema];
    if (form == nullptr) {
        form = new PropertyForm(*document_, schema);
        pages_->addWidget(form);
    }
    form->showOwner(*owner);
    pages_->setCurrentWidget(form);
    showHeading(*owner);
}

void PropertiesPanel::showHeading(const FieldOwner& owner) {
    const Scenario& scenario = document_->scenario();
    if (const auto* id = std::get_if<ArchetypeId>(&owner)) {
        const Archetype& archetype = scenario.archetypes.at(indexOf(*id));
        const auto users = std::ranges::count(scenario.agents, *id, &Placement::archetype);
        heading_->set(icon(archetype.move.model), toQString(archetype.name),
                      users == 1 ? tr("Archetype of 1 agent") : tr("Archetype of %L1 agents").arg(users));
    } else {
        heading_->set(icon("settings"), tr("Simulation"), tr("How the run is stepped"));
    }
}

} // namespace muster::editor
