#include "editor_ui/panels/icons.h"

#include <QIconEngine>
#include <QPainter>
#include <QPixmapCache>
#include <QSvgRenderer>

namespace muster::editor {
namespace {

class TintedIcon final : public QIconEngine {
public:
    TintedIcon(QString name, const QColor& colour) : name_(std::move(name)), colour_(colour) {}

    QIconEngine* clone() const override { return new TintedIcon(name_, colour_); }

    void paint(QPainter* painter, const QRect& area, QIcon::Mode mode, QIcon::State state) override {
        painter->drawPixmap(area, pixmap(area.size() * painter->device()->devicePixelRatio(), mode, state));
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State /*state*/) override {
        const QColor colour = mode == QIcon::Disabled ? palette::disabled : colour_;
        const QString key = name_ + colour.name() + QString::number(size.width());
        QPixmap picture;
        if (!QPixmapCache::find(key, &picture)) {
            picture = draw(size, colour);
            QPixmapCache::insert(key, picture);
        }
        return picture;
    }

private:
    QPixmap draw(const QSize& size, const QColor& colour) const {
        QPixmap picture(size);
        picture.fill(Qt::transparent);
        QPainter painter(&picture);
        QSvgRenderer(":/icons/" + name_ + ".svg").render(&painter);
        painter.setCompositionMode(QPainter::CompositionMode_SourceIn);
        painter.fillRect(picture.rect(), colour);
        return picture;
    }

    QString name_;
    QColor colour_;
};

constexpr const char* iconName(MoveModel model) {
    switch (model) {
    case MoveModel::Creature:
        return "creature";
    case MoveModel::Vehicle:
        return "vehicle";
    case MoveModel::Aircraft:
        return "aircraft";
    }
    return {};
}

constexpr const char* iconName(ObjectKind kind) {
    switch (kind) {
    case ObjectKind::Settings:
        return "settings";
    case ObjectKind::Map:
        return "map";
    case ObjectKind::Archetype:
        return "creature";
    case ObjectKind::Mesh:
        return "mesh";
    case ObjectKind::Obstacle:
        return "wall";
    case ObjectKind::Box:
        return "box";
    case ObjectKind::Ramp:
        return "ramp";
    case ObjectKind::Bridge:
        return "bridge";
    case ObjectKind::Gate:
        return "gate";
    case ObjectKind::Rampart:
        return "rampart";
    case ObjectKind::Tower:
        return "tower";
    case ObjectKind::Stairs:
        return "stairs";
    case ObjectKind::Gatehouse:
        return "gatehouse";
    case ObjectKind::Link:
        return "link";
    case ObjectKind::Area:
        return "area";
    case ObjectKind::Sculpt:
        return "sculpt";
    case ObjectKind::Paint:
        return "paint";
    case ObjectKind::Agent:
        return "agents";
    case ObjectKind::Spawner:
        return "spawner";
    case ObjectKind::Order:
        return "order";
    case ObjectKind::Victory:
        return "victory";
    case ObjectKind::Expectation:
        return "check";
    case ObjectKind::Viewer:
        return "viewer";
    }
    return {};
}

} // namespace

QIcon icon(const QString& name, const QColor& colour) {
    return QIcon(new TintedIcon(name, colour));
}

QIcon icon(const Archetype& archetype, const QColor& colour) {
    return icon(archetype.structure ? "build" : iconName(archetype.move.model), colour);
}

QIcon teamIcon(std::span<const TeamSpec> teams, TeamId team) {
    return icon("team", palette::team(teams, team));
}

QIcon iconOf(ObjectKind kind, const QColor& colour) {
    return icon(iconName(kind), colour);
}

QIcon iconOf(const Scenario& scenario, ObjectId object) {
    switch (object.kind) {
    case ObjectKind::Archetype:
        return icon(scenario.archetypes[object.index]);
    case ObjectKind::Agent:
        return icon(scenario.archetypeOf(scenario.agents[object.index]),
                    palette::team(scenario.teams, scenario.agents[object.index].team));
    case ObjectKind::Spawner:
        return iconOf(object.kind, palette::team(scenario.teams, scenario.spawners[object.index].team));
    default:
        return iconOf(object.kind);
    }
}

} // namespace muster::editor
