// What the verbs make their JSON with, over nlohmann-json. Each to_json() has a row for each key.
#pragma once

#include <nlohmann/json.hpp>

#include "fano/formats/read_options.hpp"
#include "fano/jobs/status.hpp"

/// A message is its English sentence, and null if it is empty.
template <>
struct nlohmann::adl_serializer<fano::Message> {
  static void to_json(ordered_json& json, const fano::Message& message) {
    if (!message.empty()) json = to_text(message);
  }
};

namespace fano::detail::inline json {

/// Keys keep the order in which they are given.
using Json = nlohmann::ordered_json;

struct JsonMember {
  JsonMember(std::string_view name, Json given) : key(name), value(std::move(given)) {}
  /// Null if it is empty.
  template <typename Value>
  JsonMember(std::string_view name, const std::optional<Value>& given)
      : JsonMember(name, given ? Json(*given) : Json()) {}

  std::string_view key;
  mutable Json value;  // so that it can be moved out of an initializer list
};

/// The keys must differ.
[[nodiscard]] Json object(std::initializer_list<JsonMember> members);

/// Null where it does not apply, or is empty.
[[nodiscard]] Json when(bool applies, Json value);
[[nodiscard]] Json if_any(const std::string& text);

/// With no line break. Bytes that are not UTF-8, as a file's name may have, become U+FFFD.
[[nodiscard]] std::string json_line(const Json& value);

/// The value of the key "undecided"; null for none.
[[nodiscard]] Json undecided(Obstacle obstacle);
[[nodiscard]] Json as_json(const std::vector<SetAside>& set_aside);
/// The sentences of all notes, or of just the warnings.
[[nodiscard]] Json as_json(const Notes& notes, bool only_warnings = false);

}  // namespace fano::detail::inline json
