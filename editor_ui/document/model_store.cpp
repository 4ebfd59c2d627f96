#include "editor_ui/document/model_store.h"

#include <bit>

namespace muster::editor {

std::vector<QImage> decodeLayers(std::span<const std::string> files) {
    constexpr std::size_t maxPixels = std::size_t{16} << 20U;
    int largest = 1024;
    while ((files.size() + 1) * static_cast<std::size_t>(largest * largest) > maxPixels) {
        largest /= 2;
    }
    std::vector<QImage> layers(1);
    int side = 1;
    for (const std::string& file : files) {
        const QImage picture = QImage::fromData(QByteArrayView(file.data(), std::ssize(file)));
        const auto longer = static_cast<unsigned>(std::max(picture.width(), picture.height()));
        const int own = std::min(static_cast<int>(std::bit_ceil(longer)), largest);
        side = std::max(side, own);
        // Alpha goes first, or scaling would blacken what is transparent.
        layers.push_back(picture.isNull()
                             ? picture
                             : picture.convertToFormat(QImage::Format_RGB32)
                                   .scaled(own, own, Qt::IgnoreAspectRatio, Qt::SmoothTransformation));
    }
    for (QImage& layer : layers) {
        if (layer.isNull()) {
            layer = QImage(1, 1, QImage::Format_RGB32);
            layer.fill(Qt::white);
        }
        layer = layer.scaled(side, side, Qt::IgnoreAspectRatio, Qt::SmoothTransformation)
                    .convertToFormat(QImage::Format_RGBA8888);
    }
    return layers;
}

ModelStore::ModelStore() {
    connect(&watcher_, &FileWatcher::changed, this, &ModelStore::load);
}

std::shared_ptr<const Model> ModelStore::find(const ModelSpec& spec) {
    const auto known =
        std::ranges::find_if(entries_, [&](const Entry& entry) { return bakeAlike(entry.spec, spec); });
    if (known != entries_.end()) {
        return known->model;
    }
    entries_.push_back({spec, nullptr});
    load();
    return nullptr;
}

void ModelStore::keepOnly(std::span<const Archetype> archetypes) {
    std::erase_if(entries_, [&](const Entry& entry) { return !isModelUsed(entry.spec, archetypes); });
}

void ModelStore::load() {
    worker_.start(tr("Loading models"), [this, cache = cache_, known = entries_](
                                            const std::stop_token& stop, const Worker::Report& /*report*/) {
        std::vector<Entry> loaded = known;
        for (auto entry = loaded.begin(); entry != loaded.end() && !stop.stop_requested(); ++entry) {
            const std::shared_ptr<const BakedModel> baked = cache->load(entry->spec).model;
            if (!baked) {
                entry->model = nullptr;
            } else if (!entry->model || entry->model->baked != baked) {
                entry->model = std::make_shared<Model>(Model{baked, decodeLayers(baked->textures)});
            }
        }
        return [this, done = std::move(loaded)] { take(done); };
    });
}

void ModelStore::take(const std::vector<Entry>& loaded) {
    std::vector<std::filesystem::path> files;
    bool isAnyNew = false;
    bool isAnyReloaded = false;
    for (Entry& entry : entries_) {
        const auto fresh = std::ranges::find(loaded, entry.spec, &Entry::spec);
        if (fresh != loaded.end() && std::exchange(entry.model, fresh->model) != fresh->model) {
            isAnyNew = true;
            isAnyReloaded = isAnyReloaded || entry.wasTried;
        }
        entry.wasTried = true;
        files.push_back(entry.spec.file.path);
    }
    watcher_.watch(files);
    if (isAnyNew) {
        Q_EMIT changed();
    }
    if (isAnyReloaded) {
        Q_EMIT reloaded();
    }
}

} // namespace muster::editor
