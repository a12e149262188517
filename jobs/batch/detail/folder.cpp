#include "fano/jobs/batch/detail/folder.hpp"

#include "fano/core/messages/messages.hpp"
#include "fano/jobs/batch/detail/plan.hpp"

namespace fano::detail::batch {

void check_format(const std::string& version, const std::string& file) {
  if (text::as_number(version) <= format_version) return;
  refuse_input(file, 0,
               fmt::format("is of format {}, from a later fano; this one reads format {}", version,
                           format_version));
}

std::vector<std::string> stored_files(const std::string& folder) {
  std::vector<std::string> files;
  std::ranges::copy(files::files_in(folder + "/items", ".list"), std::back_inserter(files));
  std::ranges::copy(files::files_in(folder + "/results", ".jsonl"), std::back_inserter(files));
  return files;
}

}  // namespace fano::detail::batch
