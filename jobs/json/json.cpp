#include "fano/jobs/json/json.hpp"

#include "fano/core/messages/messages.hpp"
#include "fano/formats/text/text.hpp"
#include "fano/jobs/wording/wording.hpp"

namespace fano::detail::inline json {

Json object(std::initializer_list<JsonMember> members) {
  Json::object_t all;
  all.reserve(members.size());
  for (const JsonMember& member : members) all.emplace_back(member.key, std::move(member.value));
  return all;
}

Json when(bool applies, Json value) { return applies ? std::move(value) : Json(); }

Json if_any(const std::string& text) { return when(!text.empty(), text); }

Json undecided(Obstacle obstacle) { return if_any(std::string(obstacle_key(obstacle))); }

Json as_json(const std::vector<SetAside>& set_aside) {
  Json parts = Json::array();
  for (const SetAside& part : set_aside)
    parts.push_back(object({{"line", part.line},
                            {"text", part.text},
                            {"reason", to_text(text::reason_name(part.reason))}}));
  return parts;
}

Json as_json(const Notes& notes, bool only_warnings) {
  Json sentences = Json::array();
  for (const Note& note : notes) {
    if (note.is_warning || !only_warnings) sentences.push_back(note.message);
  }
  return sentences;
}

std::string json_line(const Json& value) {
  return printable(value.dump(-1, ' ', false, Json::error_handler_t::replace));
}

}  // namespace fano::detail::inline json
