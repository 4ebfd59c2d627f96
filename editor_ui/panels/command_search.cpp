#include "editor_ui/panels/command_search.h"

#include "editor_ui/panels/controls.h"
#include "editor_ui/viewport/palette.h"

#include <QCoreApplication>
#include <QHeaderView>
#include <QMenu>
#include <QTreeWidget>

namespace muster::editor {

CommandSearch::CommandSearch(QWidget& window, const QList<QAction*>& menus)
    : QDialog(&window),
      words_(searchBox("findCommand", tr("Type a few letters, and press Enter"))),
      list_(new QTreeWidget) {
    setWindowTitle(tr("Find a command"));
    gather(menus, {});
    list_->setColumnCount(3);
    list_->setHeaderHidden(true);
    list_->setRootIsDecorated(false);
    list_->setFocusPolicy(Qt::NoFocus);
    list_->header()->resizeSection(0, 250);
    list_->header()->resizeSection(1, 150);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(words_);
    layout->addWidget(list_);
    resize(540, 340);
    connect(words_, &QLineEdit::textChanged, this, &CommandSearch::filter);
    connect(words_, &QLineEdit::returnPressed, this, &QDialog::accept);
    connect(list_, &QTreeWidget::itemClicked, this, &QDialog::accept);
    filter();
}

void CommandSearch::gather(const QList<QAction*>& actions, const QString& menu) {
    for (QAction* action : actions) {
        if (!action->isEnabled() || action->isSeparator()) {
            continue;
        }
        if (const QMenu* inner = action->menu()) {
            gather(inner->actions(), menu.isEmpty() ? action->iconText() : menu + " › " + action->iconText());
        } else {
            commands_.push_back({action, menu});
        }
    }
}

void CommandSearch::filter() {
    const QStringList words = words_->text().split(' ', Qt::SkipEmptyParts);
    const auto hasAll = [&](const QString& text) {
        return std::ranges::all_of(
            words, [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); });
    };
    // The title counts most, then the menu, and then the help.
    const auto rankOf = [&](const Command& command) {
        const QString title = command.action->iconText();
        const std::array matches{title.startsWith(words_->text().trimmed(), Qt::CaseInsensitive),
                                 hasAll(title), hasAll(title + ' ' + command.menu),
                                 hasAll(title + ' ' + command.action->statusTip())};
        return std::ranges::find(matches, true) - matches.begin();
    };
    list_->clear();
    listed_.clear();
    for (int rank = 0; rank < 4; ++rank) {
        for (const Command& command : commands_) {
            if (rankOf(command) == rank) {
                auto* item = new QTreeWidgetItem(
                    list_, {command.action->iconText(), command.menu,
                            command.action->shortcut().toString(QKeySequence::NativeText)});
                item->setForeground(1, palette::muted);
                item->setForeground(2, palette::muted);
                listed_.push_back(command.action);
            }
        }
    }
    list_->setCurrentItem(list_->topLevelItem(0));
}

QAction* CommandSearch::chosen() const {
    return list_->currentItem() != nullptr ? listed_.at(list_->currentIndex().row()) : nullptr;
}

void CommandSearch::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Up || event->key() == Qt::Key_Down) {
        QCoreApplication::sendEvent(list_, event);
    } else {
        QDialog::keyPressEvent(event);
    }
}

} // namespace muster::editor
