#include "editor_ui/document/checker.h"

#include "core/authoring/review_models.h"
#include "editor_ui/document/model_store.h"

#include <algorithm>
#include <utility>

namespace muster::editor {
namespace {

void addProblems(Review& review, const Scenario& scenario, const Problems& problems) {
    for (const Problem& problem : problems) {
        const ObjectId object = objectAt(scenario, problem.place.empty() ? "map" : problem.place);
        review.findings.push_back({problem, object});
    }
}

} // namespace

Checker::Checker(const Document& document) : document_(&document) {
    delay_.setSingleShot(true);
    delay_.setInterval(std::chrono::milliseconds(250));
    connect(&delay_, &QTimer::timeout, this, &Checker::start);
    for (const auto signal : {&Document::edited, &Document::bakeChanged}) {
        connect(&document, signal, this, [this] {
            worker_.cancel();
            delay_.start();
            if (std::exchange(isCurrent_, false)) {
                Q_EMIT changed();
            }
        });
    }
    connect(&document.models(), &ModelStore::reloaded, &delay_, qOverload<>(&QTimer::start));
    connect(&document, &Document::replaced, this, [this] { review_ = {}; });
    connect(&worker_, &Worker::failed, this, [this](const Problems& problems) {
        Review review;
        addProblems(review, document_->scenario(), problems);
        finish(std::move(review));
    });
}

void Checker::start() {
    if (document_->activity()) {
        return;
    }
    worker_.start(tr("Checking"), [this, battle = std::make_shared<const Battle>(document_->battle()),
                                   isBaked = document_->isBaked(), ofBake = document_->bakeProblems(),
                                   models = document_->models().cache()](const std::stop_token& stop,
                                                                         const Worker::Report& /*report*/) {
        Review review;
        if (!isBaked) {
            review.findings = reviewMapFiles(battle->scenario.map);
        }
        addProblems(review, battle->scenario, review.findings.empty() ? ofBake : Problems());
        Review rest = isBaked ? reviewBattle(*battle, stop) : Review{reviewScenario(battle->scenario), {}};
        std::ranges::move(rest.findings, std::back_inserter(review.findings));
        std::ranges::move(reviewModels(battle->scenario, *models, stop), std::back_inserter(review.findings));
        review.waves = std::move(rest.waves);
        return [this, done = std::make_shared<Review>(std::move(review))] { finish(std::move(*done)); };
    });
}

void Checker::finish(Review review) {
    review_ = std::move(review);
    isCurrent_ = true;
    Q_EMIT changed();
}

} // namespace muster::editor
