#include "core/base/input_error.h"
#include "editor_ui/debugger/live_game.h"
#include "editor_ui/document/qt_strings.h"
#include "editor_ui/window/launch.h"

#include <QCommandLineParser>

namespace muster::editor {
namespace {

QString overlayNames() {
    QStringList names;
    std::ranges::transform(overlays(), std::back_inserter(names), &Overlay::name);
    return names.join(", ");
}

[[noreturn]] void refuse(const QString& option, const QString& cause) {
    throw InputError({}, option.toStdString(), cause.toStdString());
}

int wholeNumber(const QCommandLineParser& parser, const QString& option, int highest) {
    bool isNumber = false;
    const int number = parser.value(option).toInt(&isNumber);
    if (!isNumber || number < 0 || number > highest) {
        refuse("--" + option, QString("expected a whole number from 0 to %1, found \"%2\"")
                                  .arg(highest)
                                  .arg(parser.value(option)));
    }
    return number;
}

LiveAddress addressIn(const QString& text) {
    const qsizetype colon = text.lastIndexOf(':');
    LiveAddress address{.port = text.mid(colon + 1).toUShort()};
    if (address.port == 0) {
        refuse("--attach", QString("expected a port, or a host, a colon and a port; found \"%1\"").arg(text));
    }
    if (colon > 0) {
        address.host = text.left(colon).remove('[').remove(']').toStdString();
    }
    return address;
}

OverlayId overlayNamed(const QString& name) {
    for (const Overlay& overlay : overlays()) {
        if (name.trimmed().compare(overlay.name, Qt::CaseInsensitive) == 0) {
            return overlay.id;
        }
    }
    refuse("--overlay", QString("there is no overlay \"%1\"; choose from %2").arg(name, overlayNames()));
}

} // namespace

Launch parseLaunch(const QStringList& arguments) {
    QCommandLineParser parser;
    parser.setApplicationDescription("Edits, plays and explains a Muster battle.");
    parser.addPositionalArgument(
        "FILE",
        "A scenario, a pack, a recording or a save. Without one, the last file opens, or else the siege.",
        "[FILE]");
    parser.addOptions(
        {{{"h", "help"}, "Print this help."},
         {"version", "Print the version."},
         {"tick", "Go to this tick.", "T"},
         {"select", "Select this agent, and go to it.", "ID"},
         {"overlay", "Turn these overlays on: " + overlayNames() + ".", "NAME,..."},
         {"attach", QString("Attach to a running game, whose token is in %1.").arg(tokenVariable),
          "[HOST:]PORT"},
         {"screenshot", "Save a picture of the window, and exit.", "F.png"}});
    if (!parser.parse(arguments)) {
        refuse({}, parser.errorText() + " See --help.");
    }
    if (parser.isSet("help")) {
        parser.showHelp();
    }
    if (parser.isSet("version")) {
        parser.showVersion();
    }
    if (parser.positionalArguments().size() > 1) {
        refuse({}, "only one file can be opened at a time");
    }

    Launch launch;
    launch.file = toPath(parser.positionalArguments().value(0));
    launch.screenshot = toPath(parser.value("screenshot"));
    if (parser.isSet("screenshot") && launch.screenshot.empty()) {
        refuse("--screenshot", "expected a file name");
    }
    if (parser.isSet("attach")) {
        launch.game = addressIn(parser.value("attach"));
        if (!launch.file.empty()) {
            refuse("--attach", "a game opens in place of a file, so give only one of them");
        }
    }
    if (parser.isSet("tick")) {
        launch.tick = wholeNumber(parser, "tick", longestRunTicks);
    }
    if (parser.isSet("select")) {
        launch.agent = static_cast<AgentId>(wholeNumber(parser, "select", std::numeric_limits<int>::max()));
    }
    for (const QString& name : parser.values("overlay").join(',').split(',', Qt::SkipEmptyParts)) {
        launch.overlays.push_back(overlayNamed(name));
    }
    return launch;
}

} // namespace muster::editor
