// What an archetype looks like in the editor. No run depends on it.
#pragma once

#include "core/scenario/map_sources.h"

namespace muster {

enum class Figure : std::uint8_t {
    Walker,
    Swordsman,
    Pikeman,
    Archer,
    Beast,
    Rider,
    Cart,
    Ram,
    Catapult,
    Flyer,
};

constexpr std::string_view enumName(Figure figure) {
    switch (figure) {
    case Figure::Walker:
        return "walker";
    case Figure::Swordsman:
        return "swordsman";
    case Figure::Pikeman:
        return "pikeman";
    case Figure::Archer:
        return "archer";
    case Figure::Beast:
        return "beast";
    case Figure::Rider:
        return "rider";
    case Figure::Cart:
        return "cart";
    case Figure::Ram:
        return "ram";
    case Figure::Catapult:
        return "catapult";
    case Figure::Flyer:
        return "flyer";
    }
    return {};
}

struct ModelSpec {
    FilePath file;
    std::optional<UpAxis> up = std::nullopt;
    std::optional<double> scale = std::nullopt;
    double rotation = 0;
    std::optional<std::string> idleClip = std::nullopt;
    std::optional<std::string> walkClip = std::nullopt;
    std::optional<std::string> attackClip = std::nullopt;
    std::optional<std::string> deathClip = std::nullopt;
    double tint = 0.5;
    std::optional<std::string> tintedMaterial = std::nullopt;

    bool operator==(const ModelSpec&) const = default;

    static void describe(auto& field) {
        field(&ModelSpec::file, "file", "A glTF, GLB or FBX file.").required();
        field(&ModelSpec::up, "up", "The file's axis that points up.").whenAbsent("from the file");
        field(&ModelSpec::scale, "scale", Unit::None, {0.0001, 10000},
              "Metres for each of the file's units. Left out: it is as tall as the collider.")
            .whenAbsent("to fit");
        field(&ModelSpec::rotation, "rotation", Unit::Degrees, {-360, 360},
              "Turns it counter-clockwise, for a model that does not face the way that it walks.");
        field(&ModelSpec::idleClip, "idleClip", "The animation for standing. Left out: found by its name.");
        field(&ModelSpec::walkClip, "walkClip", "The animation for moving. Left out: found by its name.");
        field(&ModelSpec::attackClip, "attackClip", "The animation for a blow. Left out: found by its name.");
        field(&ModelSpec::deathClip, "deathClip", "The animation for dying. Left out: found by its name.");
        field(&ModelSpec::tint, "tint", Unit::None, {0, 1}, "How much of its team's colour it takes.");
        field(&ModelSpec::tintedMaterial, "tintedMaterial", "The one material to tint. Left out: all.");
    }
};

struct Appearance {
    std::optional<Figure> figure;
    std::optional<ModelSpec> model;

    bool operator==(const Appearance&) const = default;

    static void describe(auto& field) {
        field(&Appearance::figure, "figure",
              "A built-in figure. Left out: chosen by its move model, build and attack.")
            .whenAbsent("automatic");
        field(&Appearance::model, "model", "A model of your own, which takes the figure's place.");
    }
};

} // namespace muster
