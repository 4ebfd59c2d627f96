// The draw calls for the sky and the map. A new world's shape shows at once. Its shadows, its kinds of ground
// and its files' colours follow from a worker thread, and until then it has those of the world before.
#pragma once

#include "editor_ui/document/worker.h"
#include "editor_ui/viewport/drawable.h"
#include "editor_ui/viewport/render_window.h"
#include "editor_ui/viewport/terrain_mesh.h"
#include "editor_ui/viewport/texture.h"
#include "editor_ui/viewport/view.h"

namespace muster::editor {

struct GroundMaps;
struct LevelMesh;

class MapLayer : public QObject {
    Q_OBJECT

public:
    /// It also gives the window the uniforms that light everything else.
    explicit MapLayer(RenderWindow& window);

    /// The view must have a frame.
    void show(const View& view);
    bool isLoading() const { return worker_.activity().has_value(); }

Q_SIGNALS:
    /// It needs drawing again.
    void changed();

private:
    void showWorld(const View& view);
    void showGroundMaps(const GroundMaps& maps);
    void showLevel(const LevelMesh& level);

    RenderWindow* window_;
    Drawable sky_;
    Drawable floor_;
    Drawable terrain_;
    Drawable plinth_;
    /// The scenery is in one of these two.
    Drawable scenery_;
    Drawable level_;
    Drawable walls_;
    Texture kinds_;
    Texture light_;
    Texture heights_;
    Texture levelLayers_;

    std::shared_ptr<const World> world_;
    std::shared_ptr<const LitMesh> wallMesh_;
    TerrainMesh::Strides strides_;
    /// Those that `level_` shows.
    std::vector<MeshSource> levelSources_;
    Worker worker_;
};

} // namespace muster::editor
