#include "editor_ui/viewport/crowd.h"

namespace muster::editor {
namespace {

struct Sighting {
    const AgentPose* agent = nullptr;
    float pixels = 0; ///< Across.
};

std::vector<Sighting> agentsInView(const View& view) {
    const QMatrix4x4 toClip = view.camera().worldToClip();
    const float scale = view.camera().pixelsPerMetreAtUnitDepth();
    const auto shortSide =
        static_cast<float>(std::min(view.camera().viewSize().width(), view.camera().viewSize().height()));
    std::vector<Sighting> seen;
    for (const AgentPose& agent : view.frame()->agents) {
        const QVector3D feet = view.toScene(agent.position);
        const QVector4D clip = toClip * QVector4D(feet, 1);
        const float edge = clip.w() + 2 * (agent.radius + agent.height) * scale / shortSide;
        if (clip.w() > 0 && std::abs(clip.x()) < edge && std::abs(clip.y()) < edge &&
            feet.z() <= view.cutHeight()) {
            seen.push_back({&agent, 2 * agent.radius * scale / clip.w()});
        }
    }
    return seen;
}

/// Looks colours up, since a QColor for each of 100,000 agents would cost more than drawing them.
class Liveries {
public:
    explicit Liveries(const View& view)
        : selected_(view.frame()->selectedAgent()), byPressure_(view.shows(OverlayId::Pressure)) {
        for (std::size_t index = 0; index < colours_.size(); ++index) {
            colours_.at(index) =
                toRgba(byPressure_ ? palette::along(palette::Ramp::Hot, static_cast<double>(index) / 255)
                                   : palette::team(static_cast<TeamId>(index)));
        }
    }

    Rgba of(const AgentPose& agent) const {
        if (byPressure_) {
            return colours_.at(static_cast<std::size_t>(255 * saturate(agent.pressure)));
        }
        return &agent == selected_ ? toRgba(palette::white) : colours_.at(indexOf(agent.team));
    }

private:
    const AgentPose* selected_;
    bool byPressure_;
    std::array<Rgba, 256> colours_;
};

/// On the surface that it stands on or flies over.
std::optional<Crowd::Shadow> shadowOf(const View& view, const AgentPose& agent) {
    const QVector3D feet = view.toScene(agent.position);
    const auto ground =
        view.frame()->battle->world->ground(as<Fixed>(Vec3<float>{feet.x(), feet.y(), feet.z()}), Body{});
    if (!ground) {
        return std::nullopt;
    }
    return Crowd::Shadow{
        {feet.x(), feet.y(), as<float>(ground->height)}, 1.2F * agent.radius, toQt(ground->normal)};
}

} // namespace

Crowd arrangeCrowd(const View& view, std::size_t budget) {
    constexpr float smallestFigure = 3.5F;
    constexpr float smallestShadowed = 6;
    constexpr float smallestDot = 2;
    std::vector<Sighting> seen = agentsInView(view);
    auto dots =
        std::ranges::partition(seen, [](const Sighting& s) { return s.pixels >= smallestFigure; }).begin();
    if (const auto limit = static_cast<std::ptrdiff_t>(budget); dots - seen.begin() > limit) {
        // Equals at the limit all become dots, or a view from above would mix the two at random.
        std::ranges::nth_element(seen.begin(), seen.begin() + limit, dots, std::greater(), &Sighting::pixels);
        dots = std::partition(seen.begin(), seen.begin() + limit,
                              [least = seen[budget].pixels](const Sighting& s) { return s.pixels > least; });
    }

    const Liveries liveries(view);
    Crowd crowd;
    for (const auto& [agent, pixels] : std::span(seen.begin(), dots)) {
        crowd.figures.at(indexOf(view.frame()->archetypeOf(*agent).move.model))
            .push_back({view.toScene(agent->position), std::atan2(agent->heading.y, agent->heading.x),
                        toQt(agent->up), agent->radius, agent->height, liveries.of(*agent)});
        if (const auto shadow = pixels >= smallestShadowed ? shadowOf(view, *agent) : std::nullopt) {
            crowd.shadows.push_back(*shadow);
        }
    }
    crowd.dots.reserve(seen.end() - dots);
    for (const auto& [agent, pixels] : std::span(dots, seen.end())) {
        crowd.dots.push_back({view.toScene(agent->position) + upward * (0.6F * agent->height),
                              std::max(pixels, smallestDot), liveries.of(*agent)});
    }
    return crowd;
}

} // namespace muster::editor
