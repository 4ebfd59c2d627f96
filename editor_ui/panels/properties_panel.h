// The panel that edits the fields of what is selected.
#pragma once

#include "editor_ui/document/run_controller.h"
#include "editor_ui/panels/heading.h"
#include "editor_ui/panels/property_form.h"

class QLineEdit;
class QStackedWidget;
class QTabBar;

namespace muster::editor {

class ArchetypePreview;
class ValueBox;

class PropertiesPanel : public QWidget {
    Q_OBJECT

public:
    /// `run` knows the archetype of an agent that a spawner made.
    PropertiesPanel(Document& document, const RunController& run);

    /// Gives a field the keyboard. If `objects` are the archetypes of the selected agents, those stay
    /// selected.
    void showField(const ObjectSet& objects, const QString& path);
    /// Of the one selected object.
    void editName();

private:
    /// Of the selected agents and spawners.
    ObjectSet selectedArchetypes() const;
    void refresh();
    void showHeading(ObjectKind kind);
    void rename();

    Document* document_;
    const RunController* run_;
    /// The selection when it was last shown, and the objects whose fields are.
    Selection selection_;
    ObjectSet objects_;

    QWidget* top_;
    Heading* heading_;
    /// Between agents' or spawners' own fields and those of their archetypes.
    QTabBar* ownerTabs_;
    ValueBox* name_;
    ArchetypePreview* preview_;
    QLineEdit* search_;
    /// Of the last form that was shown, which the search is for.
    std::optional<ObjectKind> searchedKind_;
    QLabel* hint_;
    QStackedWidget* pages_;
    std::map<ObjectKind, PropertyForm*> forms_;
};

} // namespace muster::editor
