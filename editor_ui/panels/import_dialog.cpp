#include "editor_ui/panels/import_dialog.h"

#include "core/bake/heightmap_file.h"
#include "editor_ui/panels/text.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QKeyEvent>
#include <QPushButton>

namespace muster::editor {
namespace {

constexpr const char* choiceTitle(FirstRow row) {
    switch (row) {
    case FirstRow::North:
        return "North";
    case FirstRow::South:
        return "South, as in Unity";
    }
    return {};
}

constexpr const char* choiceTitle(ByteOrder order) {
    switch (order) {
    case ByteOrder::Little:
        return "Little (Windows)";
    case ByteOrder::Big:
        return "Big (Mac)";
    }
    return {};
}

constexpr const char* choiceTitle(UpAxis axis) {
    switch (axis) {
    case UpAxis::Y:
        return "Y";
    case UpAxis::Z:
        return "Z";
    }
    return {};
}

template <NamedEnum Enum>
QStringList choiceTitles() {
    QStringList titles;
    for (const Enum value : enumValues<Enum>) {
        titles.append(QObject::tr(choiceTitle(value)));
    }
    return titles;
}

constexpr int importBoxWidth = 150;

/// Enter goes straight to the dialog. A plain spin box would first report its value as newly typed.
class ImportNumberBox final : public QDoubleSpinBox {
    void keyPressEvent(QKeyEvent* event) override {
        if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
            event->ignore();
        } else {
            QDoubleSpinBox::keyPressEvent(event);
        }
    }
};

/// A field of the map's "grid", "terrain" or "meshes".
const Field& sourceField(std::string_view source, std::string_view name) {
    return *schemaOf<MapSpec>().find(source)->group->find(name);
}

/// It leaves alone a box that already has the value, since the user may be typing in it.
void showQuietly(QDoubleSpinBox* box, double value) {
    if (box->value() != value) {
        const QSignalBlocker quiet(box);
        box->setValue(value);
    }
}

} // namespace

ImportDialog::ImportDialog(QWidget& window, MapSource source, bool isOnlyGround)
    : QDialog(&window),
      source_(std::move(source)),
      isOnlyGround_(isOnlyGround),
      form_(new QFormLayout(this)),
      picture_(hintLabel(tr("Reading…"))),
      size_(plainLabel({}, TextRole::Title)),
      hints_(plainLabel({}, TextRole::Warning)) {
    const std::filesystem::path file = std::visit([](const auto& each) { return each.file.path; }, source_);
    setWindowTitle(tr("Import %1").arg(fileNameOf(file)));
    picture_->setFixedSize(previewSize);
    picture_->setMargin(0);
    size_->setObjectName("importSize");
    hints_->setObjectName("importHints");
    hints_->setWordWrap(true);
    hints_->setAlignment(Qt::AlignTop);
    hints_->setFixedSize(previewSize.width(), 3 * fontMetrics().lineSpacing());
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    accept_ = buttons->addButton(tr("Import"), QDialogButtonBox::AcceptRole);
    accept_->setDefault(true);
    form_->addRow(picture_);
    form_->addRow(size_);
    std::visit([&](auto& each) { addFields(each); }, source_);
    form_->addRow(hints_);
    form_->addRow(buttons);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(&worker_, &Worker::failed, this, [this](const Problems& problems) {
        Problem problem = problems.front();
        problem.file = problem.file.filename();
        picture_->setText(tr("It cannot be imported."));
        size_->clear();
        hints_->setText(toQString(toString(problem)));
        accept_->setEnabled(false);
        acceptsWhenShown_ = false;
    });
    accept_->setEnabled(false);
    refresh();
}

void ImportDialog::accept() {
    acceptsWhenShown_ = worker_.activity().has_value();
    if (!acceptsWhenShown_) {
        QDialog::accept();
    }
}

QDoubleSpinBox* ImportDialog::numberBox(const QString& name, const Field& field, double value,
                                        std::function<void(double)> set) {
    auto* box = new ImportNumberBox;
    box->setObjectName(name);
    box->setToolTip(plainToolTip(toQString(field.help)));
    const int decimals = field.unit == Unit::None ? 4 : 2;
    box->setDecimals(field.kind == FieldKind::Integer ? 0 : decimals);
    box->setRange(field.range.low, field.range.high);
    box->setValue(value);
    box->setSuffix(field.unit == Unit::None ? QString() : ' ' + toQString(symbolOf(field.unit)));
    box->setButtonSymbols(QSpinBox::NoButtons);
    box->setFixedWidth(importBoxWidth);
    connect(box, &QDoubleSpinBox::valueChanged, this, [this, set = std::move(set)](double typed) {
        set(typed);
        refresh();
    });
    return box;
}

QComboBox* ImportDialog::choiceBox(const Field& field, const QStringList& choices,
                                   std::function<void(int)> set) {
    auto* box = new QComboBox;
    box->setObjectName(toQString(field.name));
    box->setToolTip(plainToolTip(toQString(field.help)));
    box->addItems(choices);
    box->setFixedWidth(importBoxWidth);
    connect(box, &QComboBox::currentIndexChanged, this, [this, set = std::move(set)](int index) {
        set(index);
        refresh();
    });
    return box;
}

void ImportDialog::addRow(const QString& label, std::initializer_list<QWidget*> widgets) {
    auto* row = new QHBoxLayout;
    for (QWidget* widget : widgets) {
        row->addWidget(widget);
    }
    row->addStretch();
    form_->addRow(label, row);
}

void ImportDialog::addFields(GridSource& grid) {
    addRow(tr("Cell size"), {numberBox("Cell size", sourceField("grid", "cellSize"), grid.cellSize,
                                       [&grid](double size) { grid.cellSize = size; })});
    addRow(tr("Wall height"), {numberBox("Wall height", sourceField("grid", "height"), grid.height,
                                         [&grid](double height) { grid.height = height; })});
}

void ImportDialog::addFields(TerrainSource& terrain) {
    if (isRawHeightmap(terrain.file.path)) {
        addRawFields(terrain);
    }
    addRow(tr("First row"),
           {choiceBox(sourceField("terrain", "firstRow"), choiceTitles<FirstRow>(),
                      [&terrain](int edge) { terrain.firstRow = static_cast<FirstRow>(edge); })});

    const Field& size = sourceField("terrain", "size");
    const auto sizeBox = [&](const QString& name, std::optional<double>& typed) {
        return numberBox(name, size, 1, [&typed](double metres) { typed = metres; });
    };
    QDoubleSpinBox* width = sizeBox("Width", typedWidth_);
    QDoubleSpinBox* depth = sizeBox("Depth", typedDepth_);
    addRow(tr("Width and depth"), {width, depth});
    followers_.emplace_back([=](const ImportPreview& preview) {
        const Vec2d metres = std::get<TerrainSource>(preview.source).size.value_or(preview.size.xy());
        showQuietly(width, metres.x);
        showQuietly(depth, metres.y);
    });

    const auto boxFor = [&](const QString& name, const char* field, double& value) {
        return numberBox(name, sourceField("terrain", field), value,
                         [&value](double typed) { value = typed; });
    };
    addRow(tr("Heights of black and white"),
           {boxFor("Height of black", "heightRange", terrain.heights.low),
            boxFor("Height of white", "heightRange", terrain.heights.high)});
    addRow(tr("South-west corner: x and y"), {boxFor("West edge", "position", terrain.position.x),
                                              boxFor("South edge", "position", terrain.position.y)});
}

void ImportDialog::addRawFields(TerrainSource& terrain) {
    // The file's length gives the other side.
    const auto sideBox = [&](const char* name, std::optional<int>& side, std::optional<int>& other) {
        return numberBox(name, sourceField("terrain", name), 0, [&side, &other](double samples) {
            side = static_cast<int>(samples);
            other.reset();
        });
    };
    QDoubleSpinBox* columns = sideBox("columns", terrain.columns, terrain.rows);
    QDoubleSpinBox* rows = sideBox("rows", terrain.rows, terrain.columns);
    QComboBox* order =
        choiceBox(sourceField("terrain", "byteOrder"), choiceTitles<ByteOrder>(),
                  [&terrain](int index) { terrain.byteOrder = static_cast<ByteOrder>(index); });
    addRow(tr("Columns and rows"), {columns, rows});
    addRow(tr("Byte order"), {order});
    followers_.emplace_back([=](const ImportPreview& preview) {
        const auto& settled = std::get<TerrainSource>(preview.source);
        showQuietly(columns, settled.columns.value_or(0));
        showQuietly(rows, settled.rows.value_or(0));
        const QSignalBlocker quiet(order);
        order->setCurrentIndex(static_cast<int>(settled.byteOrder.value_or(ByteOrder::Little)));
    });
}

void ImportDialog::addFields(MeshSource& mesh) {
    QComboBox* up =
        choiceBox(sourceField("meshes", "up"), QStringList(tr("From the file")) + choiceTitles<UpAxis>(),
                  [&mesh](int index) {
                      mesh.up = index > 0 ? std::optional(static_cast<UpAxis>(index - 1)) : std::nullopt;
                  });
    auto* fromFile = new QCheckBox(tr("From the file"));
    fromFile->setObjectName("scaleFromFile");
    fromFile->setToolTip(tr("An FBX names its unit. Other files are taken to be in metres."));
    fromFile->setChecked(true);
    QDoubleSpinBox* scale =
        numberBox("scale", sourceField("meshes", "scale"), 1, [&mesh, fromFile](double typed) {
            mesh.scale = typed;
            fromFile->setChecked(false);
        });
    connect(fromFile, &QCheckBox::clicked, this, [this, &mesh, scale](bool on) {
        mesh.scale = on ? std::nullopt : std::optional(scale->value());
        refresh();
    });
    addRow(tr("Up axis"), {up});
    addRow(tr("Metres for each unit"), {scale, fromFile});
    followers_.emplace_back([&mesh, up, scale](const ImportPreview& preview) {
        showQuietly(scale, preview.units.scale);
        if (const Vec3d axis = preview.units.up; !mesh.up) {
            const QString level = axis.x != 0 ? "X" : "Y";
            up->setItemText(0, tr("From the file: %1%2")
                                   .arg(axis.x + axis.y + axis.z < 0 ? "-" : "", axis.z != 0 ? "Z" : level));
        }
    });
}

void ImportDialog::refresh() {
    worker_.start({}, [this, request = ImportRequest{source_, isOnlyGround_, typedWidth_, typedDepth_}](
                          const std::stop_token& stop, const Worker::Report& /*report*/) {
        return
            [this, preview = stop.stop_requested() ? std::nullopt : std::optional(previewImport(request))] {
                if (preview) {
                    showPreview(*preview);
                }
            };
    });
}

void ImportDialog::showPreview(const ImportPreview& preview) {
    // It is the same alternative, so the boxes' references into it stay good.
    source_ = preview.source;
    picture_->setPixmap(QPixmap::fromImage(preview.picture));
    size_->setText(tr("%L1 m by %L2 m, and %L3 m from lowest to highest")
                       .arg(preview.size.x, 0, 'f', 1)
                       .arg(preview.size.y, 0, 'f', 1)
                       .arg(preview.size.z, 0, 'f', 1));
    QStringList hints;
    for (const Problem& hint : preview.hints) {
        hints.append(toQString(hint.cause));
    }
    hints_->setText(hints.join('\n'));
    for (const auto& follow : followers_) {
        follow(preview);
    }
    accept_->setEnabled(true);
    if (acceptsWhenShown_) {
        accept();
    }
}

} // namespace muster::editor
