// Text in another encoding becomes UTF-8 here, through ICU, and nowhere else.
#include <unicode/ucnv.h>
#include <unicode/unistr.h>

#include "fano/core/messages/messages.hpp"
#include "fano/formats/files/files.hpp"

namespace fano::detail::files {
namespace {

std::shared_ptr<UConverter> converter_for(const std::string& encoding) {
  UErrorCode status = U_ZERO_ERROR;
  std::shared_ptr<UConverter> converter(ucnv_open(encoding.c_str(), &status), ucnv_close);
  ucnv_setToUCallBack(converter.get(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);
  if (U_SUCCESS(status) != 0) return converter;
  refuse_usage("expected an encoding such as utf-8, windows-1251 or shift_jis, found " +
               in_quotes(encoding));
}

// Appends the text of the next bytes. Returns false if no more will follow.
bool convert_more(UConverter* converter, text::Input& bytes, std::string& text) {
  constexpr std::size_t piece = 1 << 14;
  std::string raw(piece, '\0');
  raw.resize(bytes.read(raw));
  std::u16string units(4 * piece, u'\0');  // room for four UTF-16 units from each byte
  const char* source = raw.data();
  char16_t* end = units.data();
  UErrorCode status = U_ZERO_ERROR;
  ucnv_toUnicode(converter, &end, end + units.size(), &source, source + raw.size(), nullptr,
                 static_cast<UBool>(raw.empty()), &status);
  icu::UnicodeString(units.data(), static_cast<int>(end - units.data())).toUTF8String(text);
  if (U_FAILURE(status) != 0) text += documents::never_in_utf8;
  return U_SUCCESS(status) != 0 && !raw.empty();
}

}  // namespace

void check_encoding(const std::string& encoding) {
  if (!encoding.empty()) converter_for(encoding);
}

text::Input::Source decoded(text::Input& bytes, const std::string& encoding) {
  if (encoding == "UTF-8") return [&bytes](std::span<char> out) { return bytes.read(out); };
  return [&bytes, converter = converter_for(encoding), text = std::string(),
          has_more = true](std::span<char> out) mutable {
    while (text.empty() && has_more) has_more = convert_more(converter.get(), bytes, text);
    const std::size_t size = text.copy(out.data(), out.size());
    text.erase(0, size);
    return size;
  };
}

namespace {

// A .tar.gz file is an archive inside an archive.
void unpack_text(text::Input& bytes, const std::string& encoding, std::uint64_t depth,
                 const std::function<void(text::Input&)>& visit) {
  if (!is_packed(bytes.peek(512))) return documents::with_text(bytes, encoding, visit);
  if (depth == limits::archive_depth)
    bytes.fail(0, fmt::format("archives nest past the limit of {}", limits::archive_depth),
               Error::Cause::limit);
  bool has_member = false;
  for_each_member(bytes, [&](const std::string&, text::Input& content) {
    if (std::exchange(has_member, true)) bytes.fail(0, "holds several files; unpack it first");
    unpack_text(content, encoding, depth + 1, visit);
    return true;
  });
  if (!has_member) bytes.fail(0, "is empty");
}

}  // namespace

void with_unpacked_text(text::Input bytes, const std::string& encoding,
                        const std::function<void(text::Input&)>& visit) {
  unpack_text(bytes, encoding, 0, visit);
}

std::string decoded_name(std::string_view bytes) {
  std::string name;
  return icu::UnicodeString::fromUTF8(bytes).toUTF8String(name);
}

}  // namespace fano::detail::files
