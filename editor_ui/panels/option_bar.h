// The controls for the options that the current tool reads.
#pragma once

#include "editor_ui/tools/toolbox.h"

#include <QWidget>

namespace muster::editor {

class OptionBar : public QWidget {
public:
    OptionBar(Toolbox& toolbox, const Document& document);

private:
    struct Control {
        Option option{};
        QWidget* holder = nullptr;
        /// Shows the option's value.
        std::function<void()> refresh;
    };

    void add(Option option, const QString& label, QWidget* editor, std::function<void()> refresh);
    template <typename Number, typename Owner>
    void addNumber(Option option, const QString& label, Number Owner::* member, Interval range,
                   const QString& unit);
    /// `get` and `set` turn the option into an index of `names`, and back.
    void addChoice(Option option, const QString& label, std::function<QStringList()> names,
                   std::function<qsizetype(const ToolOptions&)> get,
                   std::function<void(ToolOptions&, int)> set);
    void addStructureChoice(const Scenario& scenario);
    void addTeamChoice(const Scenario& scenario);
    void change(const std::function<void(ToolOptions&)>& set);
    void refresh();

    Toolbox* toolbox_;
    std::vector<Control> controls_;
};

} // namespace muster::editor
