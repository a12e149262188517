// The one entry of the command's module. The table's type is of no concern here, and its headers
// are slow to compile.
namespace fano::detail::cairo {

struct Graphics;
const Graphics& graphics();

extern "C" const Graphics* fano_graphics() { return &graphics(); }

}  // namespace fano::detail::cairo
