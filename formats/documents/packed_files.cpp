// Telling a zip file by its first bytes, and an archive's clutter by name.
#include <algorithm>
#include <array>

#include "fano/core/messages/messages.hpp"
#include "fano/formats/documents/documents.hpp"

namespace fano::detail::documents {

using namespace std::string_view_literals;

bool is_zip(std::string_view start) {
  return start.starts_with("PK\x03\x04") || start.starts_with("PK\x05\x06");
}

bool is_system_file(std::string_view member) {
  const std::string path = "/" + lower_case(member);
  const std::string name = path.substr(path.rfind('/') + 1);
  const auto is_in_path = [&](std::string_view folder) { return path.find(folder) != text::npos; };
  constexpr std::array folders{
      "/__macosx/"sv,        "/$recycle.bin/"sv, "/system volume information/"sv,
      "/.spotlight-v100/"sv, "/.fseventsd/"sv,   "/.git/"sv};
  constexpr std::array names{".ds_store"sv, "icon\r"sv,      "desktop.ini"sv,
                             "thumbs.db"sv, "ehthumbs.db"sv, ".directory"sv};
  return std::ranges::any_of(folders, is_in_path) || std::ranges::count(names, name) > 0 ||
         name.starts_with("._") || name.starts_with("~$") || name.starts_with(".~lock.");
}

}  // namespace fano::detail::documents
