// For a build without the graphics libraries.
#include "fano/core/error.hpp"
#include "fano/core/fault.hpp"
#include "fano/print/cairo/cairo.hpp"

namespace fano::detail {

const Graphics& graphics() {
  throw Error(Error::Cause::usage,
              "this fano cannot print or draw: it was built with -DFANO_PRINT=OFF");
}

}  // namespace fano::detail
