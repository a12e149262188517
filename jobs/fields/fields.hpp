// Tables of fields. A verb lists each of its options once, as a row with its names, its help and
// the member that it sets. The member gives the type and the default. The command's flags, the man
// page, the completions, the keys of a batch's plan and Python's keywords are all read from those
// rows.
#pragma once

#include <concepts>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "fano/core/recipe.hpp"
#include "fano/jobs/read.hpp"

namespace fano::detail::inline fields {

/// Where the value of an option goes.
struct Slot {
  /// The driver keeps outputs off the inputs, so it must know which options name them.
  enum class Role : std::uint8_t { value, input, output, folder };

  template <std::invocable<const std::string&> Take>
  Slot(Take taker, Role its_role = Role::value, const std::string* its_path = nullptr)
      : take(std::move(taker)), role(its_role), path(its_path) {}

  /// A flag gets "yes" or "no". Throws Error with what it expected.
  std::function<void(const std::string&)> take;
  Role role;
  const std::string* path;
  /// Set if the input may also be bytes or a design.
  Source* source = nullptr;
  /// The same, if there may be several.
  std::vector<Source>* sources = nullptr;
};

/// Its texts are literals, since a table is built for each call.
struct Option {
  /// "-o,--output", or a name without dashes for an argument.
  std::string_view names;
  /// What --help calls the value; empty for a flag. One that ends in "..." may come many times,
  /// and an argument is required unless it is in square brackets.
  std::string_view value;
  std::string_view help;
  Slot slot;
  std::string_view group = "Options";

  [[nodiscard]] bool is_argument() const { return names[0] != '-'; }
  [[nodiscard]] bool repeats() const { return value.find("...") != value.npos; }
  /// Its long names as plans and Python have them, such as "per_card".
  [[nodiscard]] std::vector<std::string> keys() const;
  /// Hands the slot each text if it repeats, and otherwise all at once, with commas between.
  void assign(std::span<const std::string> texts) const;
};

using Fields = std::vector<Option>;

[[nodiscard]] Fields operator+(Fields all, Fields more);
/// The same fields, under a heading in the help.
[[nodiscard]] Fields under(std::string_view heading, Fields some);
/// Null if none has that key.
[[nodiscard]] const Option* field_called(const Fields& all, std::string_view key);

/// The flag that sets a member of a request, such as "--per-card" for "per_card".
[[nodiscard]] std::string flag_of(std::string_view member);

[[nodiscard]] std::uint64_t parse_number(
    const std::string& text, std::uint64_t least = 0,
    std::uint64_t most = std::numeric_limits<std::uint64_t>::max());
[[nodiscard]] double parse_seconds(const std::string& text);
/// "500", "500M" or "2G".
[[nodiscard]] std::uint64_t parse_megabytes(const std::string& text);
/// The index of `text` among `choices`.
[[nodiscard]] std::size_t parse_choice(const std::string& text,
                                       const std::vector<std::string>& choices);
/// Empty if none is within two slips.
[[nodiscard]] std::string nearest_word(const std::string& typed,
                                       const std::vector<std::string>& known);
[[nodiscard]] std::vector<std::string> parts_of(std::string_view text, char separator);
/// The items of a list with commas between them. One that has a comma of its own is in quotes.
[[nodiscard]] std::vector<std::string> items_in(const std::string& typed);

// Slots for members, by their types. The member must outlive its slot.

template <typename Value, typename Member>
concept HeldBy = std::same_as<Member, Value> || std::same_as<Member, std::optional<Value>>;

template <typename Member>
  requires HeldBy<std::string, Member>
Slot into(Member& member) {
  return [&member](const std::string& text) { member = text; };
}

template <typename Member>
  requires HeldBy<std::uint64_t, Member>
Slot into(Member& member, std::uint64_t least = 0) {
  return [&member, least](const std::string& text) { member = parse_number(text, least); };
}

template <typename Member>
  requires HeldBy<bool, Member>
Slot into(Member& member) {
  return [&member](const std::string& text) { member = parse_choice(text, {"yes", "no"}) == 0; };
}

[[nodiscard]] Slot into(Source& member);
[[nodiscard]] Slot into(std::vector<Source>& member);

/// Appends each value.
template <typename Item>
Slot into(std::vector<Item>& member) {
  return [&member](const std::string& text) { into(member.emplace_back()).take(text); };
}

[[nodiscard]] Slot path_into(std::string& member, Slot::Role role);
/// For a list that items_in() reads.
[[nodiscard]] Slot list_into(std::vector<std::string>& member);

/// For a flag that switches its member off.
template <typename Member>
Slot negated_into(Member& member) {
  return [&member](const std::string& text) {
    if (text == "yes") member = false;
  };
}

template <typename Member>
Slot megabytes_into(Member& member) {
  return [&member](const std::string& text) { member = parse_megabytes(text); };
}

template <typename Value, typename Member>
Slot choice_into(Member& member, std::vector<std::pair<std::string, Value>> choices) {
  return [&member, choices = std::move(choices)](const std::string& text) {
    std::vector<std::string> names(choices.size());
    for (std::size_t i = 0; i < names.size(); ++i) names[i] = choices[i].first;
    member = choices[parse_choice(text, names)].second;
  };
}

// Rows that several verbs have.

inline constexpr std::string_view layout_heading = "Overriding a guess about a file's layout";

[[nodiscard]] Slot rows_into(std::optional<Rows>& member);
[[nodiscard]] Slot kind_into(std::optional<Kind>& member);
[[nodiscard]] Option encoding_field(ReadOptions& reading);
[[nodiscard]] Option strict_field(ReadOptions& reading);
[[nodiscard]] Option label_column_field(ReadOptions& reading);
[[nodiscard]] Fields layout_fields(ReadOptions& reading);
[[nodiscard]] Fields deck_size_fields(DeckSize& size);
/// The strength, simplicity and group of a design.
[[nodiscard]] Fields design_fields(DesignParameters& design, Source& group);
[[nodiscard]] Option shard_field(std::uint64_t& index, std::uint64_t& count);
[[nodiscard]] Option threads_field(Execution& execution);

/// The page's type for the options that a project stores. jobs/cards defines it.
[[nodiscard]] std::string options_in_typescript();

}  // namespace fano::detail::inline fields
