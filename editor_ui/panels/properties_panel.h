// The panel that edits the fields of what is selected.
#pragma once

#include "editor_ui/panels/heading.h"
#include "editor_ui/panels/property_form.h"

#include <QStackedWidget>

#include <map>

namespace muster::editor {

class PropertiesPanel : public QWidget {
public:
    explicit PropertiesPanel(Document& document);

private:
    void refresh();
    void showHeading(const FieldOwner& owner);

    Document* document_;
    Heading* heading_;
    /// The hint for an empty selection, then a form for each schema that has been shown.
    QStackedWidget* pages_;
    std::map<const Schema*, PropertyForm*> forms_;
};

} // namespace muster::editor
