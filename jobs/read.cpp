#include "fano/jobs/read.hpp"

#include "fano/jobs/detail/understanding.hpp"

namespace fano {

std::vector<LabelledDesign> read_designs(const std::string& file, const ReadOptions& options,
                                         const Execution& execution) {
  std::vector<LabelledDesign> designs;
  for (detail::Understood& found : detail::read_all(file, options, execution)) {
    detail::Structure& structure = found.structure;
    if (structure.squares)
      throw Error(Error::Cause::input,
                  detail::located(found.name, 0, "holds Latin squares, not a design"));
    designs.push_back({std::move(structure.design), std::move(structure.labels), structure.rows});
  }
  return designs;
}

}  // namespace fano
