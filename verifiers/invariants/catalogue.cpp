#include <fmt/core.h>

#include "fano/verifiers/invariants/invariants.hpp"

namespace fano::detail {
namespace {

constexpr std::string_view catalogue =
#include "planes.inc"
    ;

}  // namespace

bool is_catalogued(std::uint64_t order) {
  return catalogue.find(fmt::format("\n{}\t", order)) != std::string_view::npos;
}

std::optional<std::string> catalogued_name(const std::string& certificate) {
  const std::string key = fmt::format("\t{}\t", certificate);
  const std::size_t found = catalogue.find(key);
  if (found == std::string_view::npos) return std::nullopt;
  const std::string_view rest = catalogue.substr(found + key.size());
  return std::string(rest.substr(0, rest.find('\n')));
}

}  // namespace fano::detail
