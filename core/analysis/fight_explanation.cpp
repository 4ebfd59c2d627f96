#include "core/analysis/fight_explanation.h"

#include "core/analysis/blame.h"
#include "core/analysis/fight_wording.h"
#include "core/analysis/wording.h"

#include <fmt/format.h>

#include <ranges>

namespace muster {
namespace {

constexpr std::string_view stillReading = "Reading its history\u2026";

/// A wall may take thousands. The sums count them all.
constexpr std::size_t mostBlowsListed = 100;

FightTopic behaviorTopic(const AgentRecord& record) {
    const BehaviorRecord& decision = record.decision;
    // An agent keeps its behaviour after it has arrived.
    const bool journeyIsOver =
        (decision.behavior == Behavior::Travel || decision.behavior == Behavior::Return) && record.moved &&
        !coasts(record) && record.state.after == MoveState::Arrived;
    FightTopic topic{"Behaviour", sentence(journeyIsOver ? "rests at the end of its journey"
                                                         : describeActivity(decision))};
    if (decision.task) {
        topic.summary += ' ' + sentence(describeTask(decision));
    }
    if (decision.stance) {
        topic.lines.push_back({"Stance", std::string(enumName(*decision.stance))});
        topic.lines.push_back({"Next attack", decision.cooldownLeft > 0
                                                  ? fmt::format("in {:.2f} s", decision.cooldownLeft)
                                                  : "ready"});
    }
    return topic;
}

FightTopic moraleTopic(const MoraleRecord& morale, Behavior behavior) {
    const std::string threshold = behavior == Behavior::Rout
                                      ? fmt::format("it rallies at {:.0f}%", morale.rallyAt * 100)
                                      : "it routs at 0%";
    return {"Morale",
            sentence(fmt::format("{:.0f}%; {}", morale.level * 100, threshold)),
            {{"Friends near, with itself", std::to_string(morale.friends)},
             {"Enemies near", std::to_string(morale.enemies)}}};
}

/// The last that weighed anything: staying on a target in range does not say why it was chosen.
std::optional<LookRecord> findChoice(const BehaviorRecord& decision, std::span<const LookRecord> looks) {
    const LookRecord* choice = nullptr;
    for (const LookRecord& look : looks | std::views::reverse) {
        if (look.target != (decision.keepsRank ? looks.back().target : decision.target)) {
            break;
        }
        choice = &look;
        if (look.reason != TargetReason::StillInRange) {
            break;
        }
    }
    return choice != nullptr ? std::optional(*choice) : std::nullopt;
}

/// Whether it searched among the enemies before it came to that.
bool followsSearch(TargetReason reason) {
    constexpr std::array unsearched{TargetReason::Ordered,       TargetReason::Assigned,
                                    TargetReason::StillInRange,  TargetReason::NotDoomed,
                                    TargetReason::HoldsFire,     TargetReason::PicksNoTargets,
                                    TargetReason::IgnoresEnemies};
    return std::ranges::count(unsearched, reason) == 0;
}

std::string verdictOn(const CandidateRecord& candidate, const LookRecord& look) {
    if (candidate.agent == look.target) {
        return "chosen";
    }
    if (candidate.objection != Objection::None && followsSearch(look.reason)) {
        return std::string(clauseOf(candidate.objection));
    }
    const auto chosen =
        std::ranges::find(look.candidates, look.target.value_or(noAgent), &CandidateRecord::agent);
    if (look.reason == TargetReason::BestInView && chosen != look.candidates.end()) {
        if (chosen->inRange && !candidate.inRange) {
            return "out of range, while its choice was in range";
        }
        if (candidate.gap + candidate.penalty >= chosen->gap + chosen->penalty) {
            return candidate.gap < chosen->gap ? "too crowded" : "no nearer";
        }
    }
    return "not considered";
}

FightLine candidateLine(const CandidateRecord& candidate, const LookRecord& look) {
    const bool isWeighed = look.reason == TargetReason::BestInView && candidate.objection == Objection::None;
    const std::string crowding =
        isWeighed && candidate.penalty > 0
            ? fmt::format(" + {:.2f} m for {}", candidate.penalty,
                          counted(static_cast<std::size_t>(candidate.pursuers), "other attacker"))
            : "";
    return {fmt::format("Agent {}", indexOf(candidate.agent)),
            fmt::format("{:.2f} m away{}: {}", candidate.gap, crowding, verdictOn(candidate, look)),
            candidate.agent};
}

FightTopic targetTopic(const BehaviorRecord& decision, const std::optional<LookRecord>& choice) {
    std::string target = describeTarget(decision);
    if (!choice) {
        const std::string_view why =
            decision.task == Task::Attack ? "its order names it" : "it has not looked round lately";
        return {"Target", sentence(target.empty() ? "none: it has yet to look round"
                                                  : fmt::format("{}: {}", target, why))};
    }
    target = choice->target ? describeAgentOrWall(choice->target) : target;
    FightTopic topic{"Target",
                     sentence(target.empty() ? fmt::format("none at its look of tick {}: {}", choice->tick,
                                                           clauseOf(choice->reason))
                                             : fmt::format("{}, chosen at tick {}: {}", target, choice->tick,
                                                           clauseOf(choice->reason)))};
    for (const CandidateRecord& candidate : choice->candidates) {
        topic.lines.push_back(candidateLine(candidate, *choice));
    }
    return topic;
}

/// One side of an agent's blows: those that it took, or those that it dealt.
struct BlowTally {
    /// The latest first.
    std::vector<FightLine> lines;
    MilliPoints lost = 0;
    std::size_t hits = 0;
    std::size_t misses = 0;
    std::size_t kills = 0;
};

enum class BlowSide : std::uint8_t { Taken, Dealt };

BlowTally tallyBlows(AgentId agent, std::span<const BlowRecord> blows, BlowSide side) {
    const bool taken = side == BlowSide::Taken;
    BlowTally tally;
    std::size_t unlisted = 0;
    for (const BlowRecord& blow : blows | std::views::reverse) {
        if ((taken ? blow.victim : blow.attacker) != agent) {
            continue;
        }
        if (isHit(blow.kind)) {
            ++tally.hits;
            tally.lost += blow.healthBefore - blow.healthAfter;
            tally.kills += blow.kills ? 1 : 0;
        } else if (!isHealing(blow.kind)) {
            ++tally.misses;
        }
        if (tally.lines.size() == mostBlowsListed) {
            ++unlisted;
            continue;
        }
        const AgentId other = taken ? blow.attacker : blow.victim;
        tally.lines.push_back({taken ? fmt::format("Tick {}, from {}", blow.tick, describeAttacker(blow))
                                     : fmt::format("Tick {}, at {}", blow.tick, describeVictim(blow)),
                               describeBlow(blow), other == noAgent ? std::nullopt : std::optional(other)});
    }
    if (unlisted > 0) {
        tally.lines.push_back({"Before those", fmt::format("{} more", unlisted)});
    }
    return tally;
}

std::string sinceWhen(const FightHistory& history) {
    return history.since > 0 ? fmt::format(" since tick {}", history.since) : "";
}

std::string describeHealth(const BehaviorRecord* decision, const FightHistory* history,
                           const std::optional<BlowRecord>& killingBlow) {
    if (killingBlow) {
        return sentence(fmt::format("killed at tick {} by {}: {}", killingBlow->tick,
                                    describeAttacker(*killingBlow), describeBlow(*killingBlow)));
    }
    if (decision != nullptr) {
        return fmt::format("{} of {}.", decision->health.value_or(decision->maxHealth),
                           describeHitPoints(decision->maxHealth));
    }
    return history != nullptr && history->since == 0
               ? "No blow killed it: it has yet to spawn, was removed, or fell out of the world."
               : "It is not in the run at this tick.";
}

FightTopic healthTopic(AgentId agent, const BehaviorRecord* decision, const FightHistory* history,
                       const std::optional<BlowRecord>& killingBlow) {
    FightTopic topic{"Health", describeHealth(decision, history, killingBlow)};
    if (history == nullptr) {
        topic.summary += fmt::format(" {}", stillReading);
        return topic;
    }
    BlowTally taken = tallyBlows(agent, history->log.blows, BlowSide::Taken);
    topic.summary += taken.hits == 0
                         ? fmt::format(" No blow taken{}.", sinceWhen(*history))
                         : fmt::format(" Lost {} to {}{}.", describeHitPoints(toHitPoints(taken.lost)),
                                       counted(taken.hits, "blow"), sinceWhen(*history));
    topic.lines = std::move(taken.lines);
    return topic;
}

FightTopic dealtTopic(AgentId agent, const FightHistory& history) {
    BlowTally dealt = tallyBlows(agent, history.log.blows, BlowSide::Dealt);
    std::string summary =
        dealt.hits == 0
            ? "no damage"
            : fmt::format("{} in {}", describeHitPoints(toHitPoints(dealt.lost)), counted(dealt.hits, "hit"));
    summary += sinceWhen(history);
    summary += dealt.kills > 0 ? ", with " + counted(dealt.kills, "kill") : "";
    summary += dealt.misses > 0 ? fmt::format("; {} failed", counted(dealt.misses, "attack")) : "";
    return {"Dealt", sentence(summary), std::move(dealt.lines)};
}

std::optional<BlowRecord> findKillingBlow(AgentId agent, std::span<const BlowRecord> blows) {
    const auto found = std::ranges::find_if(
        blows, [&](const BlowRecord& blow) { return blow.kills && blow.victim == agent; });
    return found != blows.end() ? std::optional(*found) : std::nullopt;
}

} // namespace

FightListener::FightListener(const Simulation& simulation, AgentId agent, FightLog& log)
    : simulation_(&simulation), probe_{agent, simulation.tick() + 1, log} {
    simulation.setFightProbe(&probe_);
}

FightListener::~FightListener() {
    simulation_->setFightProbe(nullptr);
}

FightExplanation explainFight(AgentId agent, const AgentRecord* record, const FightHistory* history) {
    const BehaviorRecord* decision = record != nullptr ? &record->decision : nullptr;
    FightExplanation fight;
    const std::span<const BlowRecord> blows =
        history != nullptr ? history->log.blows : std::span<const BlowRecord>();
    fight.killingBlow = findKillingBlow(agent, blows);
    const bool isArmed = decision != nullptr && decision->stance;
    if (record != nullptr) {
        fight.topics.push_back(behaviorTopic(*record));
    }
    if (decision != nullptr && decision->morale) {
        fight.topics.push_back(moraleTopic(*decision->morale, decision->behavior));
    }
    if (isArmed && history != nullptr) {
        fight.choice = findChoice(*decision, history->log.looks);
        fight.topics.push_back(targetTopic(*decision, fight.choice));
    } else if (isArmed) {
        fight.topics.push_back({"Target", std::string(stillReading)});
    }
    if (decision == nullptr || decision->health || !blows.empty()) {
        fight.topics.push_back(healthTopic(agent, decision, history, fight.killingBlow));
    }
    if (isArmed || std::ranges::count(blows, agent, &BlowRecord::attacker) > 0) {
        fight.topics.push_back(history != nullptr ? dealtTopic(agent, *history)
                                                  : FightTopic{"Dealt", std::string(stillReading)});
    }
    return fight;
}

} // namespace muster
