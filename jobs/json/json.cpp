#include "fano/jobs/json/json.hpp"

#include "fano/core/messages/messages.hpp"

namespace fano::detail {

Json object(std::initializer_list<JsonMember> members) {
  Json::object_t all;
  all.reserve(members.size());
  for (const JsonMember& member : members) all.emplace_back(member.key, std::move(member.value));
  return all;
}

Json when(bool applies, Json value) { return applies ? std::move(value) : Json(); }

Json if_any(const std::string& text) { return when(!text.empty(), text); }

std::string json_line(const Json& value) {
  return printable(value.dump(-1, ' ', false, Json::error_handler_t::replace));
}

}  // namespace fano::detail
