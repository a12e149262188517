
#include <fstream>
#include <system_error>

#include "fano/core/messages/messages.hpp"
#include "fano/print/cairo/detail/cutout.hpp"
#include "fano/print/cairo/detail/drawing.hpp"

namespace fano::detail {

namespace fs = std::filesystem;

void refuse_picture(const fs::path& file, std::string_view reason) {
  reason = reason.substr(0, reason.find('\n'));
  throw Error(Error::Cause::input, fmt::format("{}: cannot use this picture: {}",
                                               printable(file.string()), printable(reason)));
}

Drawing draw_file(const std::string& file, const PictureOptions& options) {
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
  if (extension_of(file) != ".svg") return draw_bitmap(bytes, file, options);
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
