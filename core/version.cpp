#include "fano/core/version.hpp"

namespace fano {

std::string_view version() noexcept { return FANO_VERSION; }

}  // namespace fano
