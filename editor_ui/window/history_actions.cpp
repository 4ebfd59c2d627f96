// The actions that say how much of a run is computed in the background, and how much of it is kept.
#include "editor_ui/window/features.h"

#include <QDialogButtonBox>
#include <QFormLayout>
#include <QSettings>
#include <QSpinBox>

namespace muster::editor {
namespace {

struct BudgetSetting {
    const char* key;
    const char* title;
    const char* help;
    int defaultMegabytes;

    static constexpr int minMegabytes = 16;
    static constexpr int maxMegabytes = 1 << 20;

    int megabytes() const {
        return std::clamp(QSettings().value(key, defaultMegabytes).toInt(), minMegabytes, maxMegabytes);
    }
    std::size_t bytes() const { return static_cast<std::size_t>(megabytes()) << 20U; }
};

constexpr BudgetSetting memoryBudget{"keyframeMegabytes", "Memory",
                                     "More makes stepping back in a large battle quicker",
                                     HistoryBudget::usualMemoryBytes >> 20U};
constexpr BudgetSetting diskBudget{"historyDiskMegabytes", "Disk",
                                   "More keeps every tick of a longer run within quick reach",
                                   HistoryBudget::usualDiskBytes >> 20U};

void askForBudgets(QWidget& window) {
    QDialog dialog(&window);
    dialog.setWindowTitle(QObject::tr("Room for history"));
    auto* form = new QFormLayout(&dialog);
    for (const BudgetSetting& setting : {memoryBudget, diskBudget}) {
        auto* box = new QSpinBox;
        box->setRange(BudgetSetting::minMegabytes, BudgetSetting::maxMegabytes);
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
    const auto applyBudgets = [&debugger] {
        debugger.run.setBudget(memoryBudget.bytes(), diskBudget.bytes());
    };
    applyBudgets();
    shell.addSeparator(Menu::Run);
    QAction* ahead = shell.addAction({Menu::Run, "compute_ahead", "&Compute ahead", "",
                                      "Compute the whole timeline in the background", Needs::Nothing},
                                     [] {});
    ahead->setCheckable(true);
    ahead->setChecked(true);
    QObject::connect(ahead, &QAction::toggled, &debugger.prefetcher, &Prefetcher::setComputesAhead);
    shell.addAction({Menu::Run, "budget", "Room for &history…", "",
                     "How much memory and disk a run's history may take", Needs::Nothing},
                    [&shell, applyBudgets] {
                        askForBudgets(shell.window);
                        applyBudgets();
                    });
}

} // namespace muster::editor
