// A run's folder. No file in it is ever changed but by the one process that made it, so any number
// of runs share it without a lock. All of these throw Error.
#pragma once

#include "fano/formats/files/files.hpp"

namespace fano::detail::batch {

void make_folder(const std::string& path);

/// Under a name that no other run has, on any machine; `path` is set to it.
[[nodiscard]] Descriptor create_in(const std::string& folder, std::string_view ending,
                                   std::string& path);

[[noreturn]] void cannot_write(const std::string& path, int code = errno);

/// In order; none if there is no such folder.
[[nodiscard]] std::vector<std::string> files_in(const std::string& folder,
                                                std::string_view extension);

/// The lists and the results, which nothing may overwrite.
[[nodiscard]] std::vector<std::string> stored_files(const std::string& folder);

void for_each_line(const std::string& path, const std::function<void(const std::string&)>& visit);

/// Hands over each string, number and truth value of an object, outside its arrays, as text and
/// with a path such as "results.verify.kind". False if `text` turns out to be no JSON object.
[[nodiscard]] bool visit_json(
    std::string_view text,
    const std::function<void(std::string_view path, std::string& value)>& visit);

/// Refuses what a later version stored.
void check_format(const std::string& version, const std::string& file);

}  // namespace fano::detail::batch
