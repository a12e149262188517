// For a build without the graphics libraries.
#include "fano/core/messages/messages.hpp"
#include "fano/print/cairo/cairo.hpp"

namespace fano::detail::cairo {

const Graphics& graphics() {
  refuse_usage("this fano cannot print or draw: it was built with -DFANO_PRINT=OFF");
}

}  // namespace fano::detail::cairo
