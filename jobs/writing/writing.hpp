// Designs on their way into a format. Every verb's designs pass through here, so all of them refuse
// and warn alike where a format cannot hold what they have.
#pragma once

#include "fano/formats/designs/designs.hpp"
#include "fano/jobs/read.hpp"
#include "fano/jobs/status.hpp"

namespace fano::detail::writing {

/// A design that a verb has made.
struct Product {
  SharedDesign design;
  /// If its `blocks` are set, they are of our own making and take the place of the design's, which
  /// lets them stream. It also has what JSON says of a generated design.
  design_formats::DesignToWrite generated{};

  /// The design with its own blocks, which are built here if they were to stream.
  [[nodiscard]] SharedDesign whole(const Execution& execution) const;
};

/// Returns what the format loses, as a warning for each design's origin. Throws Error for what
/// would read back as another structure.
std::vector<Message> write_to(text::Output& output, std::span<const Product> products,
                              const design_formats::Format& format, const Execution& execution);

}  // namespace fano::detail::writing
