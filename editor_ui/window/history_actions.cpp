// The actions that say how much of a run is computed in the background, and how much of it is kept.
#include "editor_ui/window/features.h"

#include <QDialogButtonBox>
#include <QFormLayout>
#include <QSettings>
#include <QSpinBox>

namespace muster::editor {
namespace {

struct RoomSetting {
    const char* key;
    const char* title;
    const char* help;
    int usualMegabytes;

    static constexpr int leastMegabytes = 16;
    static constexpr int mostMegabytes = 1 << 20;

    int megabytes() const {
        return std::clamp(QSettings().value(key, usualMegabytes).toInt(), leastMegabytes, mostMegabytes);
    }
    std::size_t bytes() const { return static_cast<std::size_t>(megabytes()) << 20U; }
};

constexpr RoomSetting memoryRoom{"keyframeMegabytes", "Memory",
                                 "More makes stepping back in a large battle quicker",
                                 HistoryBudget::usualMemoryBytes >> 20U};
constexpr RoomSetting diskRoom{"historyDiskMegabytes", "Disk",
                               "More keeps every tick of a longer run within quick reach",
                               HistoryBudget::usualDiskBytes >> 20U};

void askForRoom(QWidget& window) {
    QDialog dialog(&window);
    dialog.setWindowTitle(QObject::tr("Room for history"));
    auto* form = new QFormLayout(&dialog);
    for (const RoomSetting& setting : {memoryRoom, diskRoom}) {
        auto* box = new QSpinBox;
        box->setRange(RoomSetting::leastMegabytes, RoomSetting::mostMegabytes);
        box->setSuffix(QObject::tr(" MB"));
        box->setValue(setting.megabytes());
        box->setToolTip(QObject::tr(setting.help));
        form->addRow(QObject::tr(setting.title), box);
        QObject::connect(&dialog, &QDialog::accepted, box,
                         [box, key = setting.key] { QSettings().setValue(key, box->value()); });
    }
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    form->addRow(buttons);
    dialog.exec();
}

} // namespace

void addHistoryOptions(Shell& shell) {
    Debugger& debugger = shell.bench.debugger;
    const auto applyRoom = [&debugger] { debugger.run.setBudget(memoryRoom.bytes(), diskRoom.bytes()); };
    applyRoom();
    shell.addSeparator(Menu::Run);
    QAction* ahead = shell.addAction({Menu::Run, "compute_ahead", "&Compute ahead", "",
                                      "Compute the whole timeline in the background", Needs::Nothing},
                                     [] {});
    ahead->setCheckable(true);
    ahead->setChecked(true);
    QObject::connect(ahead, &QAction::toggled, &debugger.prefetcher, &Prefetcher::setComputesAhead);
    shell.addAction({Menu::Run, "budget", "Room for &history…", "",
                     "How much memory and disk a run's history may take", Needs::Nothing},
                    [&shell, applyRoom] {
                        askForRoom(shell.window);
                        applyRoom();
                    });
}

} // namespace muster::editor
