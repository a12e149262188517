#pragma once

#include <functional>
#include <string>
#include <vector>

#include "fano/formats/detail/io/input.hpp"
#include "fano/formats/detail/structure.hpp"

namespace fano::detail {

/// A file, or one inside an archive, or a sheet of a workbook.
struct Document {
  /// As messages call it.
  std::string name;
  std::string format;
  /// The likeliest first. They last only as long as the visit.
  std::vector<Reading> readings;
};

struct DocumentVisitor {
  std::function<void(const Document&)> on_document;
  /// Told of a document that cannot be read, or that on_document could not, before the next is
  /// tried.
  std::function<void(const Error&)> on_error;
};

/// Unpacks, decodes and recognises whatever `input` holds. An Error that concerns the reading of
/// it goes to the visitor; any other is thrown.
void visit_documents(Input& input, const ReadContext& context, const DocumentVisitor& visitor);

}  // namespace fano::detail
