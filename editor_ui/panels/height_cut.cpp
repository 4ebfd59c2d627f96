#include "editor_ui/panels/height_cut.h"

#include "editor_ui/panels/icons.h"
#include "editor_ui/panels/text.h"

#include <QHBoxLayout>
#include <QSlider>

namespace muster::editor {

HeightCut::HeightCut(View& view) {
    constexpr int steps = 200;
    setToolTip(tr("Height cut: drag left to hide what is above a height, and see under roofs and bridges"));
    auto* picture = new QLabel;
    picture->setPixmap(icon("height_cut").pixmap(18));
    auto* slider = new QSlider(Qt::Horizontal);
    slider->setObjectName("heightCut");
    slider->setRange(1, steps);
    slider->setValue(steps);
    slider->setFixedWidth(90);
    slider->setFocusPolicy(Qt::TabFocus);
    QLabel* height = plainLabel(tr("No cut"), TextRole::Muted);
    height->setFixedWidth(58);

    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(2, 0, 0, 0);
    layout->addWidget(picture);
    layout->addWidget(slider);
    layout->addWidget(height);
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred);

    connect(slider, &QSlider::valueChanged, this, [&view](int step) {
        const Extent& extent = view.map().extent;
        const float share = static_cast<float>(step) / steps;
        view.setCutHeight(step < steps && view.frame() ? std::lerp(extent.low.z(), extent.high.z(), share)
                                                       : farAway);
    });
    connect(&view, &View::cutChanged, this, [&view, slider, height] {
        const QSignalBlocker quiet(slider);
        if (view.cutHeight() == farAway) {
            slider->setValue(steps);
            height->setText(tr("No cut"));
            return;
        }
        const Extent& extent = view.map().extent;
        const float share =
            (view.cutHeight() - extent.low.z()) / std::max(extent.high.z() - extent.low.z(), 0.01F);
        slider->setValue(std::min(qRound(steps * share), steps - 1));
        height->setText(
            tr("%1 m").arg(view.cutHeight() + view.frame()->battle->world->origin().z, 0, 'f', 1));
    });
}

} // namespace muster::editor
