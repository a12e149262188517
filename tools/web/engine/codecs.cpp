// The browser stands in for libarchive, zlib and ICU.
#include "engine.hpp"

namespace fano::detail::files {
namespace {

// The browser reads the bytes where they are.
Json about_bytes(std::string_view question, text::Input& input, const std::string& encoding = "") {
  const std::string_view bytes = input.whole();
  Json answer =
      web::ask_browser(question, object({{"start", reinterpret_cast<std::uintptr_t>(bytes.data())},
                                         {"size", bytes.size()},
                                         {"encoding", encoding}}));
  if (answer.contains("error")) input.fail(0, Message::verbatim(answer["error"]));
  return answer;
}

}  // namespace

bool is_packed(std::string_view start) {
  return documents::is_zip(start) || start.starts_with("\x1f\x8b");
}

void for_each_member(text::Input& packed, const documents::MemberVisitor& visit) {
  const Json answer = about_bytes("members", packed);
  for (const Json& member : answer.at("members")) {
    const std::string path = member.at("name");
    if (documents::is_system_file(path)) continue;
    const std::string bytes = web::bytes_at(member.at("bytes"));
    text::Input content =
        text::Input::of_text(path.empty() ? packed.name() : packed.name() + "/" + path, bytes);
    if (!visit(path, content)) return;
  }
}

text::Input::Source decoded(text::Input& bytes, const std::string& encoding) {
  const Json answer = about_bytes("text", bytes, encoding);
  std::string text = web::bytes_at(answer.at("bytes"));
  if (answer.at("is_whole") == false) text += documents::never_in_utf8;
  return [text = std::move(text), done = std::size_t{0}](std::span<char> out) mutable {
    const std::size_t size = text.copy(out.data(), out.size(), done);
    done += size;
    return size;
  };
}

}  // namespace fano::detail::files
