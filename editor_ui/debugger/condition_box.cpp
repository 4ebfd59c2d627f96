#include "editor_ui/debugger/condition_box.h"

#include "core/analysis/condition.h"
#include "editor_ui/panels/text.h"

namespace muster::editor {

QLineEdit* conditionBox(const Document& document, const QString& name, const QString& example) {
    auto* box = new QLineEdit;
    box->setObjectName(name);
    box->setPlaceholderText(example);
    box->setClearButtonEnabled(true);
    const auto listFields = [box, &document] {
        QStringList fields;
        for (const AgentField& field : agentFields(document.scenario())) {
            fields.append(toQString(field.name));
        }
        box->setToolTip(plainToolTip(
            QObject::tr("Compare with =, !=, <, <=, > or >=, and join with \"and\" or \"or\".\n\n"
                        "Fields: %1.\n\n\"event =\" takes: %2.")
                .arg(fields.join(", "), enumNameList<EventKind>().join(", "))));
    };
    for (const auto signal : {&Document::replaced, &Document::edited}) {
        QObject::connect(&document, signal, box, listFields);
    }
    listFields();
    return box;
}

} // namespace muster::editor
