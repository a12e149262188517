#include "fano/jobs/detail/json_object.hpp"

#include <nlohmann/json.hpp>

namespace fano::detail {

std::string JsonObject::encoded(std::string_view text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string JsonObject::encoded(double number) { return nlohmann::json(number).dump(); }

}  // namespace fano::detail
