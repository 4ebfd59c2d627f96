#include "tests/fuzz/mutation.h"

#include "core/scenario/scenario.h"
#include "core/scenario/schema.h"
#include "core/world/world_check.h"
#include "tests/fuzz/parts.h"

#include <fmt/core.h>

#include <bit>
#include <cstring>
#include <random>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer defines it.
extern "C" std::size_t LLVMFuzzerMutate(char* bytes, std::size_t size, std::size_t room);

namespace muster::fuzz {
namespace {

using Dice = std::minstd_rand;

const auto& anyOf(const auto& items, Dice& dice) {
    return items[dice() % items.size()];
}

/// The schema's names, and the ends of its ranges, each as often as a field has it.
struct Vocabulary {
    std::vector<std::string_view> words;
    std::vector<double> numbers{-1, 0.5, 1e-9, 1e-320, 255, 256, 32768, 65536, 0x1p31, -0x1p31, 0x1p32, 1e19};

    void learn(const Schema& schema) {
        for (const Field& field : schema.fields) {
            words.push_back(field.name);
            words.insert(words.end(), field.choices.begin(), field.choices.end());
            if (field.group != nullptr) {
                learn(*field.group);
            } else if (field.range.low < field.range.high) {
                numbers.insert(numbers.end(), {field.range.low, field.range.high});
            }
        }
    }
};

const Vocabulary& vocabulary() {
    static const Vocabulary learnt = [] {
        Vocabulary all;
        all.learn(schemaOf<Scenario>());
        return all;
    }();
    return learnt;
}

/// Replaces a run of `letters`, if there is one after a place picked at random.
void replaceRun(std::string& text, std::string_view letters, std::string_view with, Dice& dice) {
    const std::size_t inside = text.find_first_of(letters, dice() % text.size());
    if (inside != std::string::npos) {
        const std::size_t start = text.find_last_not_of(letters, inside) + 1;
        text.replace(start, text.find_first_not_of(letters, inside) - start, with);
    }
}

void changeNumber(std::string& text, Dice& dice) {
    constexpr std::array vast{1e30, -1e30, 1e200, 1.7e308, -1.7e308};
    const std::array choices{anyOf(vocabulary().numbers, dice), anyOf(vocabulary().numbers, dice),
                             static_cast<double>(dice() % 40), anyOf(vast, dice)};
    replaceRun(text, "-.0123456789", fmt::format("{}", anyOf(choices, dice)), dice);
}

void changeWord(std::string& text, Dice& dice) {
    replaceRun(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ", anyOf(vocabulary().words, dice),
               dice);
}

/// Writes a `Fixed` or a float that is at an edge of what a world may hold.
void changeFourBytes(std::string& bytes, Dice& dice) {
    const auto bitsOf = [](float value) { return std::bit_cast<std::int32_t>(value); };
    const std::array edges{0,
                           1,
                           -1,
                           Fixed::one,
                           worldReach.raw(),
                           -worldReach.raw(),
                           skyHeight.raw(),
                           Fixed::largest().raw(),
                           ~Fixed::largest().raw(),
                           bitsOf(1e6F),
                           bitsOf(-1e6F),
                           bitsOf(1e-30F)};
    const std::size_t at = dice() % bytes.size();
    std::memcpy(&bytes[at], &anyOf(edges, dice), std::min(sizeof(std::int32_t), bytes.size() - at));
}

void changeAnyhow(std::string& bytes) {
    constexpr std::size_t growth = 256;
    const std::size_t size = bytes.size();
    bytes.resize(size + growth);
    bytes.resize(LLVMFuzzerMutate(bytes.data(), size, bytes.size()));
}

} // namespace

std::string mutated(std::string_view input, unsigned seed) {
    Dice dice(seed);
    std::vector<Part> parts = partsOf(input);
    std::string& content = parts[dice() % parts.size()].content;
    const auto roll = dice() % 6;
    if (content.empty() || roll < 2) {
        changeAnyhow(content);
    } else if (content.find('\0') != std::string::npos) {
        changeFourBytes(content, dice);
    } else if (roll == 2) {
        changeWord(content, dice);
    } else {
        changeNumber(content, dice);
    }
    return joined(parts);
}

} // namespace muster::fuzz
