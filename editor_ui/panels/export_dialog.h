// Picks the targets of an export, and shows what each would write and leave out.
#pragma once

#include "editor_ui/document/storage.h"

#include <QDialog>

class QLabel;
class QLineEdit;
class QListWidget;
class QPlainTextEdit;
class QTreeWidget;

namespace muster::editor {

class ExportDialog : public QDialog {
    Q_OBJECT

public:
    /// Paths start from `stem`, the scenario's path without its extension, unless `ticked` gives one.
    ExportDialog(QWidget& window, Battle battle, std::filesystem::path stem,
                 std::span<const ExportJob> ticked);

    std::vector<ExportJob> jobs() const;

private:
    void arrange();
    ExportTarget current() const;
    std::filesystem::path outOf(ExportTarget target) const;
    void showTarget();
    void browse();
    void preview();
    void showPreview(const std::filesystem::path& out);
    void showFile(int index);
    void allowExport();

    std::shared_ptr<const Battle> battle_;
    std::filesystem::path stem_;
    /// As typed.
    EnumArray<ExportTarget, QString> paths_;
    /// Of the current target.
    std::shared_ptr<const Export> built_;

    QListWidget* targets_;
    QLabel* summary_;
    QLabel* pathLabel_;
    QLineEdit* path_;
    QTreeWidget* files_;
    QPlainTextEdit* content_;
    QLabel* picture_;
    QPlainTextEdit* omitted_;
    QPushButton* accept_ = nullptr;
    Worker worker_;
};

} // namespace muster::editor
