#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <fstream>

#include "fano/core/detail/wording.hpp"
#include "fano/core/error.hpp"
#include "fano/print/detail/symbols/cutout.hpp"

namespace fano::detail {

namespace fs = std::filesystem;

constexpr std::array picture_extensions{".png",  ".jpg",  ".jpeg", ".jfif", ".svg", ".gif", ".webp",
                                        ".heic", ".heif", ".avif", ".bmp",  ".tif", ".tiff"};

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
    if (std::ranges::count(picture_extensions, extension) > 0) files.push_back(*entry);
  }
  if (failure) {
    throw Error(Error::Cause::input, fmt::format("{}: cannot be read as a folder of pictures: {}",
                                                 printable(folder.string()), failure.message()));
  }
  std::ranges::sort(files);
  return files;
}

Drawing draw_picture(const fs::path& file, const PictureOptions& options) {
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
  if (lower_case(file.extension().string()) != ".svg") return draw_bitmap(bytes, file, options);
  Drawing drawing = draw_svg(bytes, file);
  if (options.is_backdrop) return drawing;
  const Pixels pixels = Pixels::of(drawing.surface, static_cast<int>(drawing.width),
                                   static_cast<int>(drawing.height), 1.0);
  if (pixels.is_on_white())
    drawing.surface =
        Cutout(pixels, true, options).applied_to(drawing.surface, drawing.width, drawing.height);
  return drawing;
}

}  // namespace fano::detail
