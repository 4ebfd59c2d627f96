// The archetypes' own models, read on a worker thread when they are first asked for, and again when a file
// changes.
#pragma once

#include "core/model/model_cache.h"
#include "editor_ui/document/file_watcher.h"
#include "editor_ui/document/worker.h"

#include <QImage>

namespace muster::editor {

/// A white picture, and then one for each PNG or JPEG file. All are squares of one size in RGBA, as the
/// layers of a texture must be. One that is damaged is white too.
std::vector<QImage> decodeLayers(std::span<const std::string> files);

struct Model {
    std::shared_ptr<const BakedModel> baked;
    std::vector<QImage> layers;
};

class ModelStore : public QObject {
    Q_OBJECT

public:
    ModelStore();

    /// Null until it is loaded, and if it cannot be.
    std::shared_ptr<const Model> find(const ModelSpec& spec);
    bool isLoading() const { return worker_.activity().has_value(); }
    /// Forgets the models that none of them uses.
    void keepOnly(std::span<const Archetype> archetypes);

    /// For other workers, so that a model is read only once.
    const std::shared_ptr<ModelCache>& cache() const { return cache_; }

Q_SIGNALS:
    /// `find` may have other answers.
    void changed();
    /// A model is not what it was, since its file was changed, made or removed.
    void reloaded();

private:
    struct Entry {
        ModelSpec spec;
        std::shared_ptr<const Model> model;
        bool wasTried = false;
    };

    void load();
    void take(const std::vector<Entry>& loaded);

    std::vector<Entry> entries_;
    std::shared_ptr<ModelCache> cache_ = std::make_shared<ModelCache>();
    FileWatcher watcher_;
    Worker worker_;
};

} // namespace muster::editor
