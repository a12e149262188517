// Reads and writes the frozen lists of items, which are the files items/GENERATION.list. A list is
// a line of JSON as its header, and then a line for each source.
//
// Several runs may try to freeze a list at once, with no lock. Each writes a draft in full and then
// links it to the final name. Only one link can succeed, so all runs read the same, complete list.
// On a file system without links, a test and a rename stand in, which is not atomic.
#include "fano/jobs/batch/detail/item_list.hpp"

#include <filesystem>

#include "fano/core/platform/platform.hpp"
#include "fano/jobs/batch/detail/folder.hpp"
#include "fano/jobs/json/json.hpp"

namespace fano::detail::batch {
namespace {

void take_source_field(std::string_view key, const std::string& value, ItemSource& source) {
  const std::uint64_t number = text::as_number(value).value_or(0);
  if (key == "name") source.name = source.plain_name = value;
  if (key == "plain_name") source.plain_name = value;
  if (key == "settings") source.settings = value;
  if (key == "input_hash") source.input_hash = value;
  if (key == "count") source.count = std::min(number, most_items);
  if (key == "counted") source.is_counted = value == "true";
  if (key == "cost") source.cost = number;
  if (key == "slots") source.slots = std::min(number, most_items);
}

}  // namespace

Message left_out_of(const ItemList& list) {
  return {
      "the list of items was frozen without {count|new file}; run again once all shards are done",
      list.left_out};
}

ItemList read_item_list(const std::string& folder) {
  ItemList list;
  for (const std::filesystem::path file : files::files_in(folder + "/items", ".list"))
    list.generation = std::max(list.generation, text::as_number(file.stem().string()).value_or(0));
  if (list.generation == 0) return {.is_whole = false};
  const std::string path = fmt::format("{}/items/{}.list", folder, list.generation);
  std::optional<std::uint64_t> declared;
  files::for_each_line(path, [&](const std::string& line) {
    ItemSource source;
    const FieldVisit take = [&](std::string_view key, const std::string& value) {
      if (key == "sources") declared = text::as_number(value);
      if (key == "plan_hash") list.plan_hash = value;
      if (key == "left_out") list.left_out = text::as_number(value).value_or(0);
      take_source_field(key, value, source);
    };
    if (visit_json(line, take, path) && !source.name.empty())
      list.sources.push_back(std::move(source));
  });
  list.is_whole = declared == list.sources.size();
  return list;
}

bool publish(const ItemList& list, const std::string& folder) {
  std::string text;
  const auto add_line = [&](const Json& line) { (text += json_line(line)) += '\n'; };
  add_line(object({{"format", format_version},
                   {"plan_hash", list.plan_hash},
                   {"sources", list.sources.size()},
                   {"left_out", list.left_out}}));
  for (const ItemSource& source : list.sources)
    add_line(object({{"name", source.name},
                     {"plain_name", source.plain_name},
                     {"settings", source.settings},
                     {"input_hash", source.input_hash},
                     {"count", source.count},
                     {"counted", source.is_counted},
                     {"cost", source.cost},
                     {"slots", source.slots}}));
  std::string draft;
  const files::Descriptor file = files::create_in(folder + "/items", ".tmp", draft);
  const std::string path = fmt::format("{}/items/{}.list", folder, list.generation);
  int code = file.write_all(text) && sync_contents(file.get()) ? 0 : errno;
  // A link never replaces a file, on NFS too. Where there are no links, a rename has to do.
  if (code == 0 && link(draft.c_str(), path.c_str()) != 0) {
    code = errno;
    if (code == EPERM || code == ENOTSUP)
      code = access(path.c_str(), F_OK) == 0            ? EEXIST
             : rename(draft.c_str(), path.c_str()) == 0 ? 0
                                                        : errno;
  }
  unlink(draft.c_str());
  if (code != 0 && code != EEXIST) files::cannot_write(path, code);
  return code == 0;
}

}  // namespace fano::detail::batch
