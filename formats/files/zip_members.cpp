// A zip archive as a whole, in memory.
#include "fano/core/threads/threads.hpp"
#include "fano/formats/files/detail/archive.hpp"
#include "fano/formats/files/files.hpp"

namespace fano::detail::files {

std::string zipped(const ZipMembers& members, const std::string& name) {
  Packer packer(name, ".zip");
  for (const auto& [path, content] : members) {
    packer.begin(path);
    packer.write(*content);
  }
  return packer.finish();
}

ZipMembers unzipped(text::Input packed, const Execution& execution) {
  ZipMembers members;
  if (!documents::is_zip(packed.peek(4))) return members;
  std::uint64_t room = limits::whole_file_bytes;
  for_each_member(packed, [&](const std::string& member, text::Input& content) {
    check_stop(execution);
    const auto bytes = content.whole_within(room);
    if (!bytes) packed.fail(0, "unpacks to more than the limit of 1 GiB", Error::Cause::limit);
    room -= bytes->size();
    members[member] = std::make_shared<const std::string>(*bytes);
    return true;
  });
  return members;
}

}  // namespace fano::detail::files
