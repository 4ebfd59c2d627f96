// Asks how to import a mesh, a heightmap or a grid, and shows what the answer would give.
#pragma once

#include "editor_ui/document/worker.h"
#include "editor_ui/panels/import_preview.h"

#include <QDialog>

class QComboBox;
class QDoubleSpinBox;
class QFormLayout;
class QLabel;

namespace muster::editor {

class ImportDialog : public QDialog {
    Q_OBJECT

public:
    ImportDialog(QWidget& window, MapSource source, bool isOnlyGround);

    const MapSource& source() const { return source_; }

    /// Waits for a preview that is on its way, since that completes the source and may refuse it.
    void accept() override;

private:
    /// These take their range, unit and tooltip from `field`, and show the file anew after `set`.
    QDoubleSpinBox* numberBox(const QString& name, const Field& field, double value,
                              std::function<void(double)> set);
    QComboBox* choiceBox(const Field& field, const QStringList& choices, std::function<void(int)> set);

    void addFields(GridSource& grid);
    void addFields(TerrainSource& terrain);
    void addRawFields(TerrainSource& terrain);
    void addFields(MeshSource& mesh);
    void addRow(const QString& label, std::initializer_list<QWidget*> widgets);
    void refresh();
    void showPreview(const ImportPreview& preview);

    MapSource source_;
    bool isOnlyGround_;
    bool acceptsWhenShown_ = false;
    /// Each fills in the boxes whose values the file decides.
    std::vector<std::function<void(const ImportPreview&)>> followers_;
    /// A heightmap's width and depth, where they were typed. A side that was not typed follows from the
    /// samples.
    std::optional<double> typedWidth_;
    std::optional<double> typedDepth_;
    QFormLayout* form_;
    QLabel* picture_;
    QLabel* size_;
    QLabel* hints_;
    QPushButton* accept_ = nullptr;
    Worker worker_;
};

} // namespace muster::editor
