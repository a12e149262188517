#include <fmt/core.h>

#include <algorithm>
#include <fstream>

#include "fano/core/detail/wording.hpp"
#include "fano/core/error.hpp"
#include "fano/print/detail/symbols/symbol.hpp"

namespace fano::detail {

namespace fs = std::filesystem;

void refuse_picture(const fs::path& file, std::string_view reason) {
  reason = reason.substr(0, reason.find('\n'));
  throw Error(Error::Cause::input, fmt::format("{}: cannot use this picture: {}",
                                               printable(file.string()), printable(reason)));
}

std::vector<fs::path> pictures_in(const fs::path& folder) {
  std::vector<fs::path> files;
  std::error_code failure;
  for (fs::directory_iterator entry(folder, failure); !failure && entry != fs::directory_iterator();
       entry.increment(failure)) {
    const std::string extension = lower_case(entry->path().extension().string());
    std::error_code ignored;
    if (entry->path().filename().string().starts_with('.') || entry->is_directory(ignored))
      continue;
    if (extension == ".png" || extension == ".jpg" || extension == ".jpeg" || extension == ".svg")
      files.push_back(*entry);
  }
  if (failure) {
    throw Error(Error::Cause::input, fmt::format("{}: cannot be read as a folder of pictures: {}",
                                                 printable(folder.string()), failure.message()));
  }
  std::ranges::sort(files);
  return files;
}

Symbol load_picture(const fs::path& file) {
  constexpr std::uintmax_t most_bytes = 1 << 28;
  std::error_code failure;
  const std::uintmax_t size = fs::file_size(file, failure);
  if (failure) refuse_picture(file, failure.message());
  if (size == 0) refuse_picture(file, "it is empty");
  if (size > most_bytes)
    refuse_picture(file, fmt::format("it is past the limit of {} MiB", most_bytes >> 20));
  std::string bytes(size, '\0');
  if (!std::ifstream(file, std::ios::binary).read(bytes.data(), std::ssize(bytes)))
    refuse_picture(file, "it cannot be read");
  const bool is_svg = lower_case(file.extension().string()) == ".svg";
  return make_symbol(file.stem(), is_svg ? draw_svg(bytes, file) : draw_bitmap(bytes, file), file);
}

}  // namespace fano::detail
