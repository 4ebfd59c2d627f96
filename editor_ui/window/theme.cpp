#include "editor_ui/window/theme.h"

#include "editor_ui/viewport/palette.h"

#include <QApplication>
#include <QFile>
#include <QIcon>
#include <QPalette>

namespace muster::editor {
namespace {

QPalette darkPalette() {
    QPalette colours(palette::raised, palette::panel);
    for (const QPalette::ColorRole role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText,
                                           QPalette::ToolTipText, QPalette::HighlightedText}) {
        colours.setColor(role, palette::text);
        colours.setColor(QPalette::Disabled, role, palette::disabled);
    }
    colours.setColor(QPalette::Base, palette::field);
    colours.setColor(QPalette::AlternateBase, palette::panel);
    colours.setColor(QPalette::Highlight, palette::selected);
    colours.setColor(QPalette::Link, palette::accent);
    colours.setColor(QPalette::PlaceholderText, palette::muted);
    return colours;
}

QString styleSheet() {
    QFile file(":/theme/editor.qss");
    if (!file.open(QFile::ReadOnly)) {
        throw std::logic_error("the theme is not linked in");
    }
    QString sheet = QString::fromUtf8(file.readAll());
    const std::initializer_list<std::pair<const char*, QColor>> colours{
        {"@frame", palette::frame},   {"@field", palette::field},       {"@panel", palette::panel},
        {"@raised", palette::raised}, {"@border", palette::border},     {"@text", palette::text},
        {"@muted", palette::muted},   {"@disabled", palette::disabled}, {"@selected", palette::selected},
        {"@accent", palette::accent}, {"@warning", palette::orange}};
    for (const auto& [name, colour] : colours) {
        sheet.replace(name, colour.name());
    }
    return sheet;
}

} // namespace

void applyTheme() {
    QApplication::setStyle("Fusion");
    QApplication::setPalette(darkPalette());
    QFont font = QApplication::font();
    font.setPixelSize(12);
    QApplication::setFont(font);
    QApplication::setWindowIcon(QIcon(":/icons/muster.svg"));
    qApp->setStyleSheet(styleSheet());
}

} // namespace muster::editor
