// Asks how to import a mesh, a heightmap or a grid, and shows what the answer would give.
#pragma once

#include "editor_ui/document/worker.h"
#include "editor_ui/panels/import_preview.h"

#include <QDialog>

class QFormLayout;
class QLabel;

namespace muster::editor {

class ImportDialog : public QDialog {
    Q_OBJECT

public:
    ImportDialog(QWidget& window, MapSource source, bool isOnlyGround);

    const MapSource& source() const { return source_; }

private:
    void addNumber(QFormLayout& form, const QString& label, double value, Interval range, const QString& unit,
                   std::function<void(double)> set);
    void addFields(QFormLayout& form, GridSource& grid);
    void addFields(QFormLayout& form, TerrainSource& terrain);
    void addFields(QFormLayout& form, MeshSource& mesh);
    void refresh();

    MapSource source_;
    bool isOnlyGround_;
    /// The depth of a heightmap for each metre of its width. Known once it has been read.
    std::optional<double> aspect_;
    QLabel* picture_;
    QLabel* size_;
    QLabel* hints_;
    QPushButton* accept_ = nullptr;
    Worker worker_;
};

} // namespace muster::editor
