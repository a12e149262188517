// From the bytes of a file to the documents in it.
//
// A file may be compressed, may be an archive of other files or a workbook of sheets, and may be in
// any encoding. The code here takes those layers off, so that every format sees only UTF-8 text. A
// sheet is turned into CSV, and read like any other table.
//
// The libraries that unpack and decode are reached only through the three functions at the end, so
// that a browser can stand in for them.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "fano/formats/designs/designs.hpp"
#include "fano/formats/text/text.hpp"

namespace fano::detail::documents {

/// Takes a file inside an archive, and returns whether the next is wanted. `member` is its path, or
/// empty for just one compressed stream.
using MemberVisitor = std::function<bool(const std::string& member, text::Input& content)>;

/// decoded() ends its text with this byte where the bytes do not fit their encoding. It is never
/// valid UTF-8, so with_text() then reports the line.
inline constexpr char never_in_utf8 = '\xff';

/// Whether a file that begins with `start` is a zip file. The first four bytes are enough.
[[nodiscard]] bool is_zip(std::string_view start);
/// Whether the path is of something that operating systems and office programs leave in a folder.
[[nodiscard]] bool is_system_file(std::string_view member);

/// Calls `visit` with the text of `bytes`, in UTF-8, with no byte-order mark, and with lines ended
/// by LF or CR LF. The bytes are in the encoding of their byte-order mark, else in `encoding`, and
/// if that is empty in UTF-8. Reading a byte that does not fit, or a zero, throws Error.
void with_text(text::Input& bytes, const std::string& encoding,
               const std::function<void(text::Input& text)>& visit);

struct Sheet {
  /// Its name in messages.
  std::string name;
  /// CSV whose lines are the sheet's rows, with each cell as it is shown.
  std::string text{};
  std::vector<Message> warnings{};
  /// Hidden sheets are not read. The first visible sheet carries a record of each, so that the user
  /// can be told. For the other sheets this is empty.
  std::vector<SetAside> set_aside{};
};

/// If `packed` is an xlsx workbook, calls `visit` with each visible sheet that has content, and
/// returns true. Throws Error for another office document.
bool for_each_sheet(text::Input& packed, const std::function<void(const Sheet&)>& visit);

struct DocumentVisitor {
  std::function<void(const design_formats::Document&)> on_document;
  /// Told of a document that cannot be read, or that on_document could not, before the next is
  /// tried.
  std::function<void(const Error&)> on_error;
};

/// Unpacks, decodes and recognises whatever `input` holds. An Error whose cause is `input` or
/// `limit` goes to the visitor, and so does a lack of memory. Any other, such as a stop, is thrown.
void visit_documents(text::Input& input, const design_formats::ReadContext& context,
                     const DocumentVisitor& visitor);

}  // namespace fano::detail::documents

// These three are defined by formats/files, and by the web page.
namespace fano::detail::files {

/// Whether a file with these first 512 bytes is compressed, or is a zip or tar file.
[[nodiscard]] bool is_packed(std::string_view start);
/// Visits the members of an archive, but for those that is_system_file() names. Throws Error past
/// `limits::archive_members` members, or if the content is past `limits::unpacked_bytes` and has
/// grown by more than `limits::unpacking_ratio`.
void for_each_member(text::Input& packed, const documents::MemberVisitor& visit);
/// Gives `bytes`, which must outlive the result, in UTF-8. If they are said to be in "UTF-8"
/// already, they may pass unchecked.
[[nodiscard]] text::Input::Source decoded(text::Input& bytes, const std::string& encoding);

}  // namespace fano::detail::files
