// Levels of detail as they are authored: how an archetype is drawn, and how often far agents think.
#pragma once

#include "core/base/limits.h"
#include "core/scenario/editor_info.h"

#include <array>

namespace muster {

enum class Representation : std::uint8_t { Instanced, Actor };

constexpr std::string_view enumName(Representation representation) {
    switch (representation) {
    case Representation::Instanced:
        return "instanced";
    case Representation::Actor:
        return "actor";
    }
    return {};
}

/// A type for each level, since each has defaults of its own.
template <int Level>
struct RenderLevelFields {
    double screenSize = std::array{0.06, 0.03, 0.015, 0.006, 0.0}[Level];
    Representation representation = Level == 0 ? Representation::Actor : Representation::Instanced;
    int mesh = Level;
    int blend = std::array{3, 3, 2, 1, 1}[Level];

    bool operator==(const RenderLevelFields&) const = default;

    static void describe(auto& field) {
        field(&RenderLevelFields::screenSize, "screenSize", Unit::None, {0, 1},
              "The least share of the view's height that an agent fills at this level.");
        field(&RenderLevelFields::representation, "representation",
              "One of many copies of a mesh, or a jointed figure of its own.");
        field(&RenderLevelFields::mesh, "mesh", Unit::None, {0, 4},
              "The instanced mesh: 0 is the fullest, and 4 is one quad.");
        field(&RenderLevelFields::blend, "blend", Unit::None, {1, 3},
              "How many of the idle, walk and attack poses an instanced mesh mixes.");
    }
};

struct Lod {
    RenderLevelFields<0> level0;
    RenderLevelFields<1> level1;
    RenderLevelFields<2> level2;
    RenderLevelFields<3> level3;
    RenderLevelFields<4> level4;
    double hysteresis = 0.1;
    int lastLogicLevel = limits::logicLevels;

    bool operator==(const Lod&) const = default;

    static void describe(auto& field) {
        field(&Lod::level0, "level0", "How it is drawn when it is largest on the screen.");
        field(&Lod::level1, "level1", "How it is drawn when it is too small for level 0.");
        field(&Lod::level2, "level2", "How it is drawn when it is too small for level 1.");
        field(&Lod::level3, "level3", "How it is drawn when it is too small for level 2.");
        field(&Lod::level4, "level4",
              "How it is drawn when it is too small for level 3. Smaller yet, it is not.");
        field(&Lod::hysteresis, "hysteresis", Unit::None, {0, 0.5},
              "It keeps a level until it is this share smaller than the level's screen size.");
        field(&Lod::lastLogicLevel, "lastLogicLevel", Unit::None, {0, limits::logicLevels},
              "The coarsest logic level that it may be given, however far it is. 0 suits a hero.");
    }
};

struct LogicRates {
    std::optional<double> tick;
    std::optional<double> perception;
    std::optional<double> behavior;

    bool operator==(const LogicRates&) const = default;

    static void describe(auto& field) {
        field(&LogicRates::tick, "tick", Unit::Hertz, {1, 120},
              "The least rate of full moves; between them it coasts. Left out: every tick.");
        field(&LogicRates::perception, "perception", Unit::Hertz, {0.5, 120},
              "How often it may look for enemies. Left out: every tick.");
        field(&LogicRates::behavior, "behavior", Unit::Hertz, {0.5, 120},
              "How often it decides what to do. Left out: every tick.");
    }
};

struct LogicLevel {
    double distance = 0;
    std::optional<double> visibleDistance;
    std::optional<int> maxCount;
    LogicRates rates;

    bool operator==(const LogicLevel&) const = default;

    static void describe(auto& field) {
        field(&LogicLevel::distance, "distance", Unit::Metres, {0, 16'000},
              "How far from a viewer the level reaches.")
            .required();
        field(&LogicLevel::visibleDistance, "visibleDistance", Unit::Metres, {0, 16'000},
              "How far it reaches for an agent that the viewer can see. Left out: `distance`.");
        field(&LogicLevel::maxCount, "maxCount", Unit::None, {0, limits::agents},
              "The most agents at this level. The least significant go to the next.");
        field(&LogicLevel::rates, "rates", "How often its agents think.");
    }
};

/// A viewer's place in the scenario's list. Commands may use any below `limits::viewers`.
enum class ViewerId : std::uint8_t {};

struct Viewer {
    /// Metres above the ground, where its position has no height.
    static constexpr double eyeHeight = 1.7;

    Point position;
    double yaw = 0;
    double fieldOfView = 360;
    EditorInfo editor{};

    bool operator==(const Viewer&) const = default;

    static void describe(auto& field) {
        field(&Viewer::position, "position", Unit::Metres, coordinateRange,
              "Where its eye is. Without a height, 1.7 m above the lowest ground there.")
            .required();
        field(&Viewer::yaw, "yaw", Unit::Degrees, {-3600, 3600}, "The way it looks.");
        field(&Viewer::fieldOfView, "fieldOfView", Unit::Degrees, {0, 360}, "The angle that it sees across.");
        describeEditorInfo<Viewer>(field);
    }
};

struct LogicLod {
    std::vector<LogicLevel> levels{
        {20, 40, {}, {}}, {40, 70, {}, {15, 7.5, 15}}, {60, 100, {}, {7.5, 3.75, 7.5}}};
    std::vector<Viewer> viewers;
    double hysteresis = 0.1;
    double interval = 0.5;
    /// Past the last level.
    double farTickRate = 2.5;
    double farPerceptionRate = 1.25;
    double farBehaviorRate = 2.5;

    bool operator==(const LogicLod&) const = default;

    static void describe(auto& field) {
        field(&LogicLod::levels, "levels", "From the nearest outward. Left out: three, which reach 100 m.")
            .count(1, limits::logicLevels);
        field(&LogicLod::viewers, "viewers", "The viewers at the start. Commands move, add and remove them.")
            .count(0, limits::viewers);
        field(&LogicLod::hysteresis, "hysteresis", Unit::None, {0, 0.5},
              "An agent keeps a level until it is this share beyond the level's reach.");
        field(&LogicLod::interval, "interval", Unit::Seconds, {0, 10}, "Levels are given out this often.");
        field(&LogicLod::farTickRate, "farTickRate", Unit::Hertz, {1, 120},
              "The least rate of full moves beyond the last level.");
        field(&LogicLod::farPerceptionRate, "farPerceptionRate", Unit::Hertz, {0.5, 120},
              "How often an agent beyond the last level may look for enemies.");
        field(&LogicLod::farBehaviorRate, "farBehaviorRate", Unit::Hertz, {0.5, 120},
              "How often an agent beyond the last level decides what to do.");
    }
};

} // namespace muster
