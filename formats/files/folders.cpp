// Lists folders, and matches patterns of paths. A pattern is cut at its slashes, and each part is
// matched against one level of folders. The part ** matches no folder, or one folder and then
// itself again. It follows no links, so the walk cannot go round in a circle.
#include <fnmatch.h>

#include <filesystem>

#include "fano/core/messages/messages.hpp"
#include "fano/formats/files/files.hpp"

namespace fano::detail::files {
namespace {

namespace fs = std::filesystem;

struct GlobWalk {
  fs::path base, excluded;
  std::vector<std::string> found{};

  // Goes on from an entry that has matched. `spelt` is its path as the pattern spells it, and
  // `rest` has the parts that are yet to match.
  void take(const fs::directory_entry& entry, const fs::path& spelt,
            std::span<const std::string> rest) {
    std::error_code ignored;
    if (entry.is_directory(ignored)) {
      if (!rest.empty()) visit(spelt, rest);
    } else if (rest.empty() && (entry.exists(ignored) || entry.is_symlink(ignored))) {
      found.push_back(spelt);
    }
  }

  void visit(const fs::path& spelt, std::span<const std::string> parts) {
    const fs::path folder = base / spelt;
    std::error_code error;
    // The plan's own folder may be the one for results; then only what the run makes is left out.
    const bool is_excluded = fs::equivalent(folder, excluded, error);
    if (is_excluded && !fs::equivalent(base, excluded, error)) return;
    const std::string& part = parts[0];
    // A part with no wildcard is a plain name. So is one with wildcards, if a file has that very
    // name.
    if (part.find_first_of("*?[") == part.npos || fs::exists(folder / part, error))
      return take(fs::directory_entry(folder / part, error), spelt / part, parts.subspan(1));
    if (part == "**") visit(spelt, parts.subspan(1));
    const std::vector<std::string> paths = paths_in(folder, error);
    if (error)
      throw Error(Error::Cause::input, folder.string() + " cannot be listed: " + error.message());
    for (const std::string& path : paths) {
      const fs::directory_entry entry(path, error);
      const std::string name = entry.path().filename();
      if (fnmatch(part.c_str(), name.c_str(), FNM_PERIOD) != 0) continue;
      if (is_excluded &&
          (name == "items" || name == "results" || name == "export" || name == "logs"))
        continue;
      if (part != "**") {
        take(entry, spelt / name, parts.subspan(1));
      } else if (!entry.is_symlink(error)) {
        take(entry, spelt / name, parts);
      }
    }
  }
};

}  // namespace

std::vector<std::string> paths_in(const std::string& folder, std::error_code& failure) {
  std::vector<std::string> paths;
  for (fs::directory_iterator entry(folder, failure), end; !failure && entry != end;
       entry.increment(failure))
    paths.push_back(entry->path());
  std::ranges::sort(paths);
  return paths;
}

std::string full_path(const std::string& path, bool follows_links) {
  std::error_code failure;
  fs::path full = fs::absolute(path, failure);
  if (!failure && follows_links) full = fs::weakly_canonical(full, failure);
  if (failure) refuse_input(path, 0, "cannot be found: " + failure.message());
  return full;
}

std::vector<std::string> files_matching(const std::string& pattern, const std::string& base,
                                        const std::string& excluded) {
  const fs::path path(pattern);
  std::vector<std::string> parts;
  for (const fs::path& part : path.relative_path()) {
    if (part != ".") parts.push_back(part);
  }
  if (parts.empty()) return {};
  if (parts.back() == "**") parts.emplace_back("*");
  GlobWalk walk{base, excluded};
  walk.visit(path.root_path(), parts);
  std::ranges::sort(walk.found);
  return walk.found;
}

}  // namespace fano::detail::files
