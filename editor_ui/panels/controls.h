// Small controls that many panels use.
#pragma once

#include <QLineEdit>
#include <QSpinBox>
#include <QToolButton>
#include <QTreeWidget>

#include <functional>

namespace muster::editor {

QToolButton* actionButton(QAction* action, Qt::ToolButtonStyle style = Qt::ToolButtonTextBesideIcon,
                          Qt::FocusPolicy focus = Qt::TabFocus);

/// `name` is the button's, and its icon's.
QToolButton* panelButton(const QString& name, const QString& text, const QString& help,
                         std::function<void()> perform);

/// A text box with a magnifying glass.
QLineEdit* searchBox(const QString& name, const QString& placeholder);

/// A box for a whole number from 1 to `highest`.
QSpinBox* integerBox(const QString& name, int value, int highest, const QString& unit, const QString& help);

/// Keeps the rows that it can, so that scrolling, folding and the selection survive a refresh.
void resizeChildren(QTreeWidgetItem& parent, std::size_t count);

/// Commits the value that is being typed in any box, so that what follows sees it as an edit.
void finishTyping();

} // namespace muster::editor
