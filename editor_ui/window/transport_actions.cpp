// The actions that move the playhead, and that mark the timeline.
#include "editor_ui/panels/icons.h"
#include "editor_ui/window/actions.h"

namespace muster::editor {
namespace {

QAction* addPlaying(Shell& shell, const ActionSpec& spec, TimeDirection direction) {
    Playback& playback = shell.bench.playback;
    QAction* action = shell.addAction(spec, [&playback, direction] {
        // Space pauses whichever way it plays.
        const bool pauses = direction == TimeDirection::Forward || playback.direction() == direction;
        playback.setPlaying(!playback.isPlaying() || !pauses, direction);
    });
    QObject::connect(&playback, &Playback::playingChanged, action,
                     [action, spec, direction, &playback](bool playing) {
                         const bool pauses = playing && playback.direction() == direction;
                         action->setIcon(pauses ? icon("pause", palette::accent) : icon(spec.name));
                         action->setText(QAction::tr(pauses ? "&Pause" : spec.title));
                     });
    return action;
}

ActionList addMarking(Shell& shell) {
    Playback& playback = shell.bench.playback;
    const RunController& run = shell.bench.run;
    QAction* loop = shell.addAction(
        {Menu::Run, "loop", "L&oop", "Ctrl+L",
         "Loop two seconds either side of the playhead. Shift and a drag on the timeline pick any range"},
        [&playback, &run] {
            const Tick reach = 2 * run.tickRate();
            const TickRange around{std::max(run.playhead() - reach, run.firstTick()), run.playhead() + reach};
            playback.setLoop(playback.loop() ? std::nullopt : std::optional(around));
        });
    loop->setCheckable(true);
    QObject::connect(&playback, &Playback::marksChanged, loop,
                     [loop, &playback] { loop->setChecked(playback.loop().has_value()); });
    QAction* bookmark = shell.addAction(
        {Menu::Run, "bookmark", "Boo&kmark", "Ctrl+B", "Mark this tick, or take its mark away"},
        [&playback] { playback.toggleBookmark(); });
    shell.addAction({Menu::Run, "previous_bookmark", "Previous bookmark", "Ctrl+Left",
                     "Go to the bookmark before the playhead"},
                    [&playback] { playback.goToBookmark(TimeDirection::Back); });
    shell.addAction(
        {Menu::Run, "next_bookmark", "Next bookmark", "Ctrl+Right", "Go to the bookmark after the playhead"},
        [&playback] { playback.goToBookmark(TimeDirection::Forward); });
    shell.addSeparator(Menu::Run);
    return {loop, bookmark};
}

} // namespace

ActionList addTransportActions(Shell& shell) {
    Playback& playback = shell.bench.playback;
    const RunController& run = shell.bench.run;
    const ActionList actions{
        shell.addAction({Menu::Run, "to_start", "Go to &start", "Home", "Go to the run's first tick"},
                        [&playback, &run] { playback.jumpTo(run.firstTick()); }),
        shell.addAction({Menu::Run, "step_back", "Step &back", "Left; ,", "Pause, and move by one tick"},
                        [&playback] { playback.step(-1); }),
        addPlaying(shell, {Menu::Run, "reverse", "Play in &reverse", "Shift+Space", "Play the run backward"},
                   TimeDirection::Back),
        addPlaying(shell, {Menu::Run, "play", "&Play", "Space", "Play or pause the run"},
                   TimeDirection::Forward),
        shell.addAction(
            {Menu::Run, "step_forward", "Step &forward", "Right; .", "Pause, and move by one tick"},
            [&playback] { playback.step(1); }),
        shell.addAction({Menu::Run, "to_end", "Go to &latest", "End", "Go to the latest tick computed"},
                        [&playback, &run] { playback.jumpTo(run.furthest()); })};
    shell.addSeparator(Menu::Run);
    return actions + addMarking(shell);
}

} // namespace muster::editor
