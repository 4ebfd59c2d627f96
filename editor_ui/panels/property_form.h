// A line for each field of one kind of object, in groups that fold. It is built from the schema.
#pragma once

#include "editor_ui/document/document.h"
#include "editor_ui/panels/field_editor.h"

#include <QScrollArea>

#include <deque>
#include <map>

class QHBoxLayout;
class QLabel;

namespace muster::editor {

/// Each editor is named by its field's path, and so is each optional group's check box and each list's
/// button.
class PropertyForm : public QScrollArea {
public:
    PropertyForm(Document& document, ObjectKind kind);

    /// At least one, and all of this form's kind.
    void showObjects(ObjectSet objects);
    /// Shows only the fields whose path, label or help has all these words.
    void filter(const QString& words);
    /// Unfolds its groups, and gives it the keyboard.
    void showField(const QString& path);

private:
    struct Line {
        QWidget* widget = nullptr;
        QHBoxLayout* row = nullptr;
        /// The heading that it is under.
        Line* parent = nullptr;
        QString path;
        /// What a search looks in. Empty for a group's heading, which shows when anything under it does.
        QString words{};
        std::function<void()> refresh{};
        /// Why the last change was refused.
        QLabel* errorLabel = nullptr;
        /// What `showField` gives the keyboard to. Null for a plain heading.
        QWidget* editor = nullptr;
        /// Of an optional group.
        bool isAbsent = false;
    };

    void build();
    void addFields(const Schema& schema, const FieldChain& holder, std::size_t item, Line* parent);
    Line& addLine(Line* parent, const QString& path);
    Line& addHeading(Line* parent, const FieldChain& chain);
    void addValue(Line* parent, const FieldChain& chain);
    void addGroup(Line* parent, const FieldChain& chain);
    void addList(Line* parent, const FieldChain& chain);
    void addItem(Line& list, const FieldChain& chain, std::size_t item);
    void addDiagram(Line& group);

    Commit committer(const Line& line, const FieldChain& chain, const QString& title);
    const void* firstStruct() const { return structOf(document_->scenario(), *objects_.begin()); }
    bool isFolded(const Line& heading) const;
    void arrange();

    Document* document_;
    ObjectKind kind_;
    ObjectSet objects_;
    std::deque<Line> lines_;
    /// The lists' lengths when the lines were built.
    std::vector<std::pair<FieldChain, Value>> lengths_;
    /// By path, where the user has chosen.
    std::map<QString, bool> folds_;
    QStringList words_;
    QLabel* noMatch_ = nullptr;
};

} // namespace muster::editor
