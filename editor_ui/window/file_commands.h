// The Open and Save commands, with file dialogs, and a question before edits are lost.
#pragma once

#include "editor_ui/panels/notice.h"
#include "editor_ui/window/workbench.h"

#include <QFileDialog>

namespace muster::editor {

class FileCommands : public QObject {
public:
    FileCommands(Workbench& bench, QWidget& window, Notice& notice);

    void open();
    /// False if the user would rather keep the open document.
    bool open(const Origin& origin);
    /// These return whether the document was saved.
    bool save();
    bool saveAs();
    /// Asks for a file, and writes the tick on show there as a save.
    void saveTick();

    /// Offers to save any edits. False if the user would rather stay.
    bool mayDiscard();
    /// The same, and it also asks before it gives up a file that is being written.
    bool mayQuit();

    /// A file dialog that starts beside the document. A file that is to be written is offered the document's
    /// name, followed by `nameEnding`, a dot and `suffix`.
    std::optional<std::filesystem::path> ask(const QString& title, QFileDialog::AcceptMode mode,
                                             const QString& filter, const QString& suffix,
                                             const QString& nameEnding = {});

private:
    bool saveTo(const std::filesystem::path& file);

    Workbench* bench_;
    QWidget* window_;
    Notice* notice_;
};

} // namespace muster::editor
