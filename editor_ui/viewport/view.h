// What the viewport shows and from where, with no window: the frame, the camera, the overlays and picking.
#pragma once

#include "editor_ui/document/selection.h"
#include "editor_ui/viewport/camera.h"
#include "editor_ui/viewport/map_model.h"
#include "editor_ui/viewport/overlay.h"

#include <QObject>

#include <functional>
#include <set>

namespace muster::editor {

class ModelStore;

class View : public QObject {
    Q_OBJECT

public:
    explicit View(ModelStore& models);

    ModelStore& models() const { return *models_; }

    /// Null until a battle is open.
    const std::shared_ptr<const Frame>& frame() const { return frame_; }
    /// The first frame after `expectAnotherMap` brings its map into view. An edited map keeps the camera.
    void setFrame(std::shared_ptr<const Frame> frame);
    void expectAnotherMap() { expectsAnotherMap_ = true; }
    const MapModel& map() const { return map_; }
    /// Another mesh whenever a gate or the cut changes.
    const std::shared_ptr<const LitMesh>& walls() const { return walls_; }
    /// From the scenario's coordinates to those of the camera and the map's model.
    QVector3D toScene(Vec3d point) const { return toQt(point - origin_); }
    Vec3d fromScene(QVector3D point) const { return origin_ + Vec3d{point.x(), point.y(), point.z()}; }

    /// Draws in front of everything at each redraw, and may add legends. It is how tools show themselves.
    using Annotator = std::function<void(Sketch&, std::vector<Legend>&)>;
    void addAnnotator(Annotator annotator) { annotators_.push_back(std::move(annotator)); }
    const std::vector<Annotator>& annotators() const { return annotators_; }

    const Camera& camera() const { return camera_; }
    void setCamera(const Camera& camera);
    /// Frames the map, and again whenever the view is resized, until the camera is moved.
    void frameAll();
    /// Frames objects, with the agents of any archetypes among them. It looks over or cuts away what hides a
    /// lone agent.
    void frameSelection(const Selection& selection);
    /// `spot` is in the scenario's coordinates.
    void frameSpot(Vec3d spot);
    void resize(QSizeF size);

    bool shows(OverlayId overlay) const { return overlays_.contains(overlay); }
    bool showsAnyOf(OverlaySubject subject) const;
    void show(OverlayId overlay, bool shown);
    /// The ground in view, if an overlay of that subject is on.
    std::optional<GroundWindow> windowFor(OverlaySubject subject) const;

    /// Nothing above this height in the scene is drawn or picked.
    float cutHeight() const { return cutHeight_; }
    void setCutHeight(float height);

    /// The map's surface there or, off the map, a point level with the camera's target.
    QVector3D pointUnder(QPointF pixel) const;
    std::optional<AgentId> agentUnder(QPointF pixel) const;

Q_SIGNALS:
    void cutChanged();
    void overlaysChanged();
    /// Anything at all.
    void changed();

private:
    void rebuildWalls();
    void revealAgent(const AgentPose& agent);
    std::optional<float> distanceToMap(const Ray& ray) const;

    ModelStore* models_;
    std::shared_ptr<const Frame> frame_;
    MapModel map_;
    std::shared_ptr<const LitMesh> walls_ = std::make_shared<LitMesh>();
    Vec3d origin_;
    Camera camera_;
    bool framesAll_ = false;
    bool expectsAnotherMap_ = true;
    std::vector<Annotator> annotators_;
    std::set<OverlayId> overlays_;
    float cutHeight_ = farAway;
};

} // namespace muster::editor
