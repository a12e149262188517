
#include <filesystem>
#include <new>

#include "fano/core/messages/messages.hpp"
#include "fano/formats/files/detail/archive.hpp"
#include "fano/formats/files/detail/workbook.hpp"
#include "fano/formats/files/files.hpp"

namespace fano::detail {
namespace {

// What archivers and file managers add, and the notes that come with data.
bool is_clutter(const std::string& member) {
  const std::string name = std::filesystem::path(member).filename();
  return member.starts_with("__MACOSX/") || name.starts_with('.') || name == "Thumbs.db" ||
         name.starts_with("README") || name.starts_with("LICENSE");
}

class DocumentWalk {
 public:
  DocumentWalk(const ReadContext& context, const DocumentVisitor& visitor)
      : context_(&context), visitor_(&visitor) {}

  // False if reading it went wrong.
  bool visit(Input& bytes, std::uint64_t depth) {
    try {
      if (is_packed(bytes.peek(512))) {
        visit_packed(bytes, depth);
      } else {
        visit_text(bytes);
      }
      return true;
    } catch (const Error& error) {
      if (error.cause() != Error::Cause::input && error.cause() != Error::Cause::limit) throw;
      // A damaged archive fails again for whoever reads on.
      if (last_error_ != error.what()) visitor_->on_error(error);
      last_error_ = error.what();
    } catch (const std::bad_alloc&) {
      visitor_->on_error({Error::Cause::limit, located(bytes.name(), 0, "does not fit in memory")});
    }
    return false;
  }

 private:
  void visit_text(Input& bytes) {
    std::string guess;
    const auto visit_decoded = [&](Input& text) {
      Document document = document_of(text, *context_);
      for (Reading& reading : document.readings) {
        if (!guess.empty()) reading.guesses.insert(reading.guesses.begin(), guess);
      }
      visitor_->on_document(document);
    };
    with_text(bytes, context_->options.encoding, visit_decoded, &guess);
  }

  void visit_packed(Input& packed, std::uint64_t depth) {
    if (depth == limits::archive_depth) {
      packed.fail(0, fmt::format("archives nest past the limit of {}", limits::archive_depth),
                  Error::Cause::limit);
    }
    bool any = false;
    const bool is_workbook = for_each_sheet(packed, [&](Input& sheet) {
      any = true;
      ReadContext context = *context_;
      context.is_sheet = true;
      visitor_->on_document({sheet.name(), "xlsx", csv_format.readings(sheet, context)});
    });
    if (!is_workbook) {
      for_each_member(packed, [&](const std::string& member, Input& content) {
        if (is_clutter(member)) return true;
        any = true;
        // Passing over the rest of a member that is past a limit would unpack it all the same.
        return visit(content, depth + 1) || content.bytes_fetched() <= limits::unpacked_bytes / 2;
      });
    }
    if (!any) packed.fail(0, "is empty");
  }

  const ReadContext* context_;
  const DocumentVisitor* visitor_;
  std::string last_error_;
};

}  // namespace

void visit_documents(Input& input, const ReadContext& context, const DocumentVisitor& visitor) {
  DocumentWalk(context, visitor).visit(input, 0);
}

}  // namespace fano::detail
