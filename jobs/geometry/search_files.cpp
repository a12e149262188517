// The searches from files and to files.
#include "fano/core/field.hpp"
#include "fano/core/messages/messages.hpp"
#include "fano/formats/files/files.hpp"
#include "fano/generators/spreads/spreads.hpp"
#include "fano/jobs/designs/designs.hpp"
#include "fano/jobs/geometry/geometry.hpp"
#include "fano/jobs/paths/paths.hpp"

namespace fano {

using namespace detail;

namespace {

// Opened before the search, so that a wrong path does not waste it.
class ClassesFile {
 public:
  ClassesFile(const std::string& path, const std::string& format,
              std::span<const std::string> inputs)
      : format_(&design_formats::format_for_many(format, path)) {
    if (!path.empty()) output_.emplace(path, inputs);
  }

  // With no deadline, since what was found by then is to be kept.
  void write(Enumeration& result, const Names& points, unsigned threads) {
    if (!output_ || result.classes.empty()) return;
    std::vector<design_formats::DesignToWrite> members;
    members.reserve(result.classes.size());
    for (const FoundClass& found : result.classes)
      members.push_back({found.member.get(), &points,
                         found.parallel_classes.empty() ? nullptr : &found.parallel_classes});
    format_->write(members, *output_, {.threads = threads});
    output_->commit();
    if (members[0].classes == nullptr || format_->holds.classes) return;
    result.warnings.push_back("warning: " + cannot_hold(*format_, "parallel classes"));
    result.notes.push_back(result.warnings.back());
  }

 private:
  const design_formats::Format* format_;
  std::optional<files::OutputFile> output_;
};

DesignParameters parameters_in(const EnumerateRequest& request) {
  return {request.numbers[0], request.numbers[1], request.numbers[2], request.t, request.simple};
}

}  // namespace

void detail::check_shard(Shard shard) {
  constexpr std::uint64_t most_shards = 1'000'000'000;
  if (shard.index >= shard.count || shard.count > most_shards)
    refuse_usage(fmt::format("expected a shard I/N with I below N, and N up to {}; found {}/{}",
                             most_shards, shard.index, shard.count));
}

void detail::check_request(const EnumerateRequest& request) {
  check_shard(request.shard);
  if (request.count_only && !request.output.empty())
    refuse_usage(option_name("count_only") + " finds no classes to write");
  if (request.kind == "design" && request.numbers.size() == 3)
    return check_parameters(parameters_in(request));
  if (request.kind == "resolutions" && request.numbers.empty() && !request.file.empty()) return;
  if (request.kind != "translation-planes" || request.numbers.size() != 1)
    refuse_usage(
        "expected translation-planes and an order, design and V, K and LAMBDA, or resolutions and "
        "a file");
  const std::uint64_t order = request.numbers[0];
  if (order < 2) refuse_usage(fmt::format("expected an order of at least 2, found {}", order));
  if (order > Field::max_order || (field_size(order) && !spreads::can_list_spreads(order)))
    refuse_usage(fmt::format(
        "order {} is past the search, which takes primes and their squares below 128, and 8, 16 "
        "and 27",
        order));
}

Enumeration enumerate(const EnumerateRequest& request, const Execution& execution) {
  check_request(request);
  ClassesFile file(request.output, request.format, std::array{request.file, request.group});
  const SearchOptions options{request.shard, request.count_only};
  LabelledDesign given;
  Enumeration result;
  if (request.kind == "resolutions") {
    given = read_one(request.file, request.reading, execution);
    result = enumerate_resolutions(given, options, execution);
  } else if (request.kind == "design") {
    result = enumerate_designs(
        parameters_in(request),
        group_called(request.group, request.numbers[0], request.reading.encoding, execution),
        options, execution);
  } else {
    result = enumerate_translation_planes(request.numbers[0], request.shard, execution);
  }
  file.write(result, given.labels.points, execution.threads);
  return result;
}

Derivations derive(const DeriveRequest& request, const Execution& execution) {
  ClassesFile file(request.output, request.format, {&request.file, 1});
  const LabelledDesign plane = read_one(request.file, request.reading, execution);
  Derivations result = derive_plane(plane, execution);
  file.write(result, plane.labels.points, execution.threads);
  return result;
}

}  // namespace fano
