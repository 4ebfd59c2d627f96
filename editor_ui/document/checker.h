// Reviews the document on a worker thread, shortly after each edit.
#pragma once

#include "core/authoring/review.h"
#include "editor_ui/document/document.h"

#include <QTimer>

namespace muster::editor {

class Checker : public QObject {
    Q_OBJECT

public:
    explicit Checker(const Document& document);

    const Review& review() const { return review_; }
    /// False from an edit until its review arrives. Meanwhile the findings' objects and fixes must not be
    /// used.
    bool isCurrent() const { return isCurrent_; }

Q_SIGNALS:
    void changed();

private:
    void start();
    void finish(Review review);

    const Document* document_;
    Review review_;
    bool isCurrent_ = true;
    QTimer delay_;
    Worker worker_;
};

} // namespace muster::editor
