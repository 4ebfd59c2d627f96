#include "editor_ui/panels/export_dialog.h"

#include "editor_ui/panels/text.h"

#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFontDatabase>
#include <QHeaderView>
#include <QLineEdit>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTreeWidget>

namespace muster::editor {

ExportDialog::ExportDialog(QWidget& window, Battle battle, std::filesystem::path stem,
                           std::span<const ExportJob> ticked)
    : QDialog(&window),
      battle_(std::make_shared<Battle>(std::move(battle))),
      stem_(std::move(stem)),
      targets_(new QListWidget),
      summary_(plainLabel()),
      pathLabel_(plainLabel({}, TextRole::Muted)),
      path_(new QLineEdit),
      files_(new QTreeWidget),
      content_(new QPlainTextEdit),
      picture_(new QLabel),
      omitted_(new QPlainTextEdit) {
    setWindowTitle(tr("Export"));
    for (const ExportTarget target : enumValues<ExportTarget>) {
        const TargetInfo info = infoOf(target);
        const auto job = std::ranges::find(ticked, target, &ExportJob::target);
        const QString ending =
            info.fillsFolder() ? '_' + toQString(enumName(target)) : '.' + toQString(info.extension);
        paths_[target] = job != ticked.end() ? fromPath(job->out) : fromPath(stem_) + ending;
        const bool isTicked = job != ticked.end() || (ticked.empty() && target == ExportTarget::Pack);
        (new QListWidgetItem(toQString(info.title), targets_))
            ->setCheckState(isTicked ? Qt::Checked : Qt::Unchecked);
    }
    arrange();
    connect(targets_, &QListWidget::currentRowChanged, this, &ExportDialog::showTarget);
    connect(targets_, &QListWidget::itemChanged, this, &ExportDialog::allowExport);
    connect(path_, &QLineEdit::textChanged, this, [this](const QString& text) {
        paths_[current()] = text;
        allowExport();
        preview();
    });
    connect(files_, &QTreeWidget::currentItemChanged, this,
            [this](QTreeWidgetItem* item) { showFile(files_->indexOfTopLevelItem(item)); });
    connect(&worker_, &Worker::failed, this, [this](const Problems& problems) {
        content_->setPlainText(toQString(toString(problems.front())));
    });
    targets_->setCurrentRow(ticked.empty() ? 0 : indexOf(ticked.front().target));
}

void ExportDialog::arrange() {
    targets_->setObjectName("exportTargets");
    targets_->setFixedWidth(170);
    targets_->setSpacing(3);
    summary_->setWordWrap(true);
    path_->setObjectName("exportPath");
    path_->setToolTip(tr("A relative path starts at the scenario's folder"));
    auto* browse = new QPushButton(tr("Browse…"));
    browse->setAutoDefault(false);
    connect(browse, &QPushButton::clicked, this, &ExportDialog::browse);
    files_->setObjectName("exportFiles");
    files_->setHeaderLabels({tr("File"), tr("Size"), {}});
    files_->setRootIsDecorated(false);
    files_->setFixedWidth(340);
    files_->header()->setStretchLastSection(false);
    files_->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    files_->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    content_->setObjectName("exportContent");
    content_->setReadOnly(true);
    content_->setTabStopDistance(28);
    content_->setLineWrapMode(QPlainTextEdit::NoWrap);
    content_->setFont(QFont(QFontDatabase::systemFont(QFontDatabase::FixedFont).family()));
    picture_->setObjectName("exportPicture");
    picture_->setAlignment(Qt::AlignCenter);
    picture_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    picture_->setToolTip(tr("North is up"));
    omitted_->setObjectName("exportOmitted");
    omitted_->setReadOnly(true);
    omitted_->setFixedHeight(7 * fontMetrics().lineSpacing());
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    accept_ = buttons->addButton(tr("Export"), QDialogButtonBox::AcceptRole);
    accept_->setDefault(true);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    auto* where = new QHBoxLayout;
    where->addWidget(pathLabel_);
    where->addWidget(path_, 1);
    where->addWidget(browse);
    auto* shown = new QVBoxLayout;
    shown->addWidget(content_, 1);
    shown->addWidget(picture_, 4);
    auto* what = new QHBoxLayout;
    what->addWidget(files_);
    what->addLayout(shown, 1);
    auto* detail = new QVBoxLayout;
    detail->addWidget(summary_);
    detail->addLayout(where);
    detail->addLayout(what, 1);
    detail->addWidget(plainLabel(tr("Left out or changed"), TextRole::Title));
    detail->addWidget(omitted_);
    auto* grid = new QGridLayout(this);
    grid->addWidget(targets_, 0, 0);
    grid->addLayout(detail, 0, 1);
    grid->addWidget(
        plainLabel(tr("Afterwards, Ctrl+E exports to the ticked targets again."), TextRole::Muted), 1, 0, 1,
        2);
    grid->addWidget(buttons, 1, 1, Qt::AlignRight);
    resize(1020, 580);
}

ExportTarget ExportDialog::current() const {
    return enumValues<ExportTarget>.at(targets_->currentRow());
}

std::filesystem::path ExportDialog::outOf(ExportTarget target) const {
    return (stem_.parent_path() / toPath(paths_[target])).lexically_normal();
}

std::vector<ExportJob> ExportDialog::jobs() const {
    std::vector<ExportJob> ticked;
    for (const ExportTarget target : enumValues<ExportTarget>) {
        if (targets_->item(indexOf(target))->checkState() == Qt::Checked) {
            ticked.push_back({target, outOf(target)});
        }
    }
    return ticked;
}

void ExportDialog::allowExport() {
    const std::vector<ExportJob> ticked = jobs();
    const bool havePaths = std::ranges::none_of(
        ticked, [this](const ExportJob& job) { return paths_[job.target].trimmed().isEmpty(); });
    accept_->setEnabled(!ticked.empty() && havePaths);
    accept_->setText(ticked.size() > 1 ? tr("Export %1 targets").arg(ticked.size()) : tr("Export"));
    if (ticked.size() == 1) {
        accept_->setText(tr("Export: %1").arg(toQString(infoOf(ticked.front().target).title)));
    }
}

void ExportDialog::showTarget() {
    summary_->setText(toQString(infoOf(current()).summary));
    pathLabel_->setText(infoOf(current()).fillsFolder() ? tr("Folder") : tr("File"));
    files_->clear();
    omitted_->clear();
    picture_->hide();
    content_->setPlainText(tr("Working it out…"));
    const QSignalBlocker quiet(path_);
    path_->setText(paths_[current()]);
    allowExport();
    preview();
}

void ExportDialog::browse() {
    const QString start = fromPath(outOf(current()));
    const QString chosen = infoOf(current()).fillsFolder()
                               ? QFileDialog::getExistingDirectory(this, tr("Export into"), start)
                               : QFileDialog::getSaveFileName(this, tr("Export as"), start);
    if (!chosen.isEmpty()) {
        path_->setText(chosen);
        targets_->currentItem()->setCheckState(Qt::Checked);
    }
}

void ExportDialog::preview() {
    worker_.start({}, [this, battle = battle_, target = current(), out = outOf(current())](
                          const std::stop_token& stop, const Worker::Report& /*report*/) {
        const auto built =
            stop.stop_requested() ? nullptr : std::make_shared<Export>(buildExport(*battle, target, out));
        return [this, built, out] {
            built_ = built;
            showPreview(out);
        };
    });
}

void ExportDialog::showPreview(const std::filesystem::path& out) {
    files_->clear();
    for (const ExportFile& file : built_->files) {
        const QFileInfo place(pathOf(file, out));
        files_->addTopLevelItem(new QTreeWidgetItem(
            {place.fileName(),
             locale().formattedDataSize(std::ssize(file.bytes), 1, QLocale::DataSizeSIFormat),
             place.exists() ? tr("replaces") : tr("new")}));
    }
    files_->setCurrentItem(files_->topLevelItem(0));
    QStringList lines;
    for (const Problem& warning : built_->warnings) {
        lines.append("• " + toQString(toString(warning)));
    }
    for (const std::string& omission : built_->omitted) {
        lines.append("• " + toQString(omission));
    }
    omitted_->setPlainText(lines.isEmpty() ? tr("Nothing.") : lines.join('\n'));
}

void ExportDialog::showFile(int index) {
    constexpr std::size_t maxShown = 60'000;
    if (index < 0) {
        return;
    }
    const ExportFile& file = built_->files.at(index);
    const std::string_view text = file.summary.empty() ? file.bytes : file.summary;
    content_->setPlainText(toQString(text.substr(0, maxShown)) + (text.size() > maxShown ? "…" : ""));
    const QImage image = file.name.ends_with(".png") ? QImage::fromData(file.bytes) : QImage();
    picture_->setVisible(!image.isNull());
    if (!image.isNull()) {
        // The picture has no size until the layout has made room for it.
        layout()->activate();
        picture_->setPixmap(QPixmap::fromImage(
            image.scaled(picture_->size(), Qt::KeepAspectRatio, Qt::SmoothTransformation)));
    }
}

} // namespace muster::editor
