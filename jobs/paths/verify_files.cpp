// Verifying files, which unlike the other verbs holds one structure at a time, and with the random
// method not even that.

#include "fano/core/messages/messages.hpp"
#include "fano/formats/files/files.hpp"
#include "fano/jobs/designs/designs.hpp"
#include "fano/jobs/paths/paths.hpp"
#include "fano/jobs/reading/reading.hpp"
#include "fano/verifiers/random_check.hpp"

namespace fano {

using namespace detail;

namespace {

class FileCheck {
 public:
  FileCheck(const VerifyRequest& request, const std::string& file,
            const std::function<void(const VerifyReport&)>& on_report, const Execution& execution)
      : file_(&file),
        on_report_(&on_report),
        options_(request.options),
        context_{request.reading, execution} {
    options_.classes.clear();
    context_.expect_squares = options_.as == Kind::mols;
    if (options_.method == Method::random && request.reading.rows != Rows::points) {
      context_.spill = [this]() -> BlockSink& { return stream_.emplace(options_); };
    }
  }

  Status run() {
    std::optional<text::Input> input;
    try {
      input.emplace(files::open_input(*file_, context_.execution));
    } catch (const Error& error) {
      report_failure(Status::error, error.what());
      return status_;
    }
    const auto take = [&](const LabelledDesign& found, std::optional<Verdict> verdict) {
      check(found, std::move(verdict));
    };
    try {
      documents::visit_documents(
          *input, context_,
          {[&](const design_formats::Document& document) {
             choose_reading(document, context_, options_, take);
           },
           [&](const Error& error) { report_failure(Status::error, error.what()); }});
    } catch (const Error& error) {
      if (error.cause() != Error::Cause::stopped) throw;
      report_failure(Status::undecided,
                     located(input->name(), 0, fmt::format("undecided: {}", error.what())));
    }
    release_first(false);
    return status_;
  }

 private:
  void check(const LabelledDesign& found, std::optional<Verdict> verdict) {
    if (stream_) verdict = stream_->verdict();
    stream_.reset();
    VerifyReport report = report_on(found, options_, context_.execution, std::move(verdict));
    report.file = *file_;
    report.index = ++structures_;
    for (const Names* names : {&found.labels.points, &found.labels.blocks}) {
      if (!names->lines.empty()) report.line = names->lines.front();
    }
    // Whether the first is one of several shows only when the next arrives.
    if (structures_ == 1) {
      first_ = std::move(report);
      return;
    }
    release_first(true);
    send(report);
  }

  void release_first(bool has_company) {
    if (!first_) return;
    VerifyReport report = *std::exchange(first_, std::nullopt);
    if (!has_company) report.line = 0;
    send(report);
  }

  void report_failure(Status status, std::string message) {
    stream_.reset();
    release_first(true);
    send({.status = status,
          .file = *file_,
          .index = structures_ + 1,
          .summary = std::move(message)});
  }

  void send(const VerifyReport& report) {
    status_ = combined(status_, report.status);
    (*on_report_)(report);
  }

  const std::string* file_;
  const std::function<void(const VerifyReport&)>* on_report_;
  VerifyOptions options_;
  design_formats::ReadContext context_;
  // Holds the check of the structure that is being read, if its blocks are streaming past.
  std::optional<RandomCheck> stream_;
  std::optional<VerifyReport> first_;
  std::uint64_t structures_ = 0;
  Status status_ = Status::yes;
};

}  // namespace

Status verify_files(const VerifyRequest& request,
                    const std::function<void(const VerifyReport&)>& on_report,
                    const Execution& execution) {
  check_options(request.options);
  check_options(request.reading);
  Status status = Status::yes;
  for (const std::string& file : request.files) {
    status = combined(status, FileCheck(request, file, on_report, execution).run());
  }
  return status;
}

}  // namespace fano
