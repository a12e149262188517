// The verbs that work on every design of several files.

#include <deque>
#include <ranges>

#include "fano/core/messages/messages.hpp"
#include "fano/formats/files/files.hpp"
#include "fano/formats/research/research.hpp"
#include "fano/jobs/designs/designs.hpp"
#include "fano/jobs/isomorphic.hpp"
#include "fano/jobs/paths/paths.hpp"
#include "fano/jobs/reading/reading.hpp"
#include "fano/jobs/research/research.hpp"
#include "fano/jobs/wording/wording.hpp"

namespace fano {

using namespace detail;

namespace {

// The items point into `designs`.
std::vector<Item> items_of(const std::string& file, const ReadOptions& options,
                           std::deque<LabelledDesign>& designs, const Execution& execution) {
  std::vector<Item> items;
  const auto keep = [&](LabelledDesign&& found) {
    items.push_back({.file = file,
                     .index = items.size() + 1,
                     .design = &designs.emplace_back(std::move(found))});
  };
  const auto fail = [&](const Error& error) {
    items.push_back({.file = file, .index = items.size() + 1, .failure = error});
  };
  try {
    read_each(file, options, execution, {}, keep, fail);
  } catch (const Error& error) {
    fail(error);
  }
  for (Item& item : items) item.is_one_of_several = items.size() > 1;
  return items;
}

// Reads the files a few at a time, so that memory holds no more than those.
void for_each_few(const std::vector<std::string>& files, const ReadOptions& options,
                  const Execution& execution, const std::function<void(std::span<Item>)>& work) {
  check_options(options);
  const std::size_t few = std::size_t{16} * thread_count(execution);
  for (std::size_t first = 0; first < files.size(); first += few) {
    std::vector<std::deque<LabelledDesign>> designs(std::min(few, files.size() - first));
    std::vector<std::vector<Item>> by_file(designs.size());
    for_each_task(designs.size(), execution, "reading", [&](std::size_t i, const Execution& own) {
      by_file[i] = items_of(files[first + i], options, designs[i], own);
    });
    std::vector<Item> items;
    for (std::vector<Item>& some : by_file) std::ranges::move(some, std::back_inserter(items));
    work(items);
  }
}

Analysis analysis_of(const Item& item, const AnalyzeOptions& options, const Execution& execution) {
  Analysis analysis;
  try {
    if (item.failure) throw *item.failure;
    analysis = analyze_design(*item.design, options, execution);
    analysis.is_one_of_several = item.is_one_of_several;
  } catch (const Error& error) {
    analysis = {.status = Status::error, .summary = error.what()};
    if (error.cause() == Error::Cause::stopped) {
      analysis = {.status = Status::undecided,
                  .summary = located(item.file, 0, "undecided: " + analysis.summary)};
      set_obstacle(analysis, Obstacle::time);
    }
  }
  analysis.file = item.file;
  analysis.index = item.index;
  return analysis;
}

// One subplane of each order, in the names of the plane's own points.
class SubplanesFile {
 public:
  SubplanesFile(const AnalyzeRequest& request, AnalyzeOptions& options)
      : format_(&design_formats::format_for_many("", request.subplanes)),
        output_(request.subplanes, request.files) {
    options.only.emplace_back("subplanes");
  }

  void add(const Analysis& analysis, const LabelledDesign& plane) {
    if (!analysis.subplanes) return;
    for (const SubplaneCount& found : *analysis.subplanes) {
      LabelledDesign& subplane = kept_.emplace_back();
      std::map<Point, Point> numbers;
      Cards lines = found.example;
      for (Point& point : lines | std::views::join) {
        const auto [place, is_new] = numbers.emplace(point, numbers.size());
        if (is_new) subplane.labels.points.typed.push_back(plane.labels.points[point]);
        point = place->second;
      }
      subplane.design = Design(numbers.size(), lines);
      outgoing_.push_back({&subplane.design, &subplane.labels.points});
    }
  }

  void commit() {
    if (outgoing_.empty()) return;
    format_->write(outgoing_, output_, {});
    output_.commit();
  }

 private:
  const design_formats::Format* format_;
  files::OutputFile output_;
  std::deque<LabelledDesign> kept_;
  std::vector<design_formats::DesignToWrite> outgoing_;
};

}  // namespace

Status analyze_files(const AnalyzeRequest& request,
                     const std::function<void(const Analysis&)>& on_report,
                     const Execution& execution) {
  AnalyzeOptions options{request.only, request.prime};
  check_options(options);
  std::optional<files::OutputFile> groups;
  if (!request.generators.empty())
    groups.emplace(request.generators, request.files).write("return [");
  if (groups && !options.only.empty()) options.only.emplace_back("automorphisms");
  std::optional<SubplanesFile> subplanes;
  if (!request.subplanes.empty()) subplanes.emplace(request, options);
  Status status = Status::yes;
  std::string separator = "\n";
  for_each_few(request.files, request.reading, execution, [&](std::span<Item> items) {
    std::vector<Analysis> analyses(items.size());
    for_each_task(items.size(), execution, "searching", [&](std::size_t i, const Execution& own) {
      analyses[i] = analysis_of(items[i], options, own);
    });
    for (std::size_t i = 0; i < items.size(); ++i) {
      const Analysis& found = analyses[i];
      status = combined(status, found.status);
      on_report(found);
      if (subplanes && items[i].design != nullptr) subplanes->add(found, *items[i].design);
      if (!groups || !found.automorphisms) continue;
      groups->write(std::exchange(separator, ",\n") +
                    research_formats::gap_record(
                        {found.source, found.index,
                         all_names(items[i].design->labels.points, found.verdict.points),
                         *found.automorphisms, found.generators, found.twins}));
    }
  });
  if (groups && status != Status::error) {
    groups->write("\n];\n");
    groups->commit();
  }
  if (subplanes && status != Status::error) subplanes->commit();
  return status;
}

ClassifyResult classify(const ClassifyRequest& request, const Execution& execution) {
  const design_formats::Format& format =
      design_formats::format_for_many(request.format, request.output);
  files::OutputFile output(request.output, request.files);
  Classifier classifier(request.up_to_duality);
  std::deque<LabelledDesign> firsts;
  std::vector<design_formats::DesignToWrite> outgoing;
  for_each_few(request.files, request.reading, execution, [&](std::span<Item> items) {
    for (const LabelledDesign* first : classifier.add(items, execution)) {
      if (request.output.empty()) return;
      const LabelledDesign& kept = firsts.emplace_back(*first);
      outgoing.push_back({&kept.design, &kept.labels.points});
    }
  });
  ClassifyResult result = classifier.finish();
  if (!outgoing.empty() && result.status != Status::error) {
    format.write(outgoing, output, {.threads = execution.threads});
    output.commit();
  }
  return result;
}

IsomorphicResult isomorphic(const IsomorphicRequest& request, const Execution& execution) {
  if (request.files[0] == "-" && request.files[1] == "-")
    refuse_usage("only one of the files can be standard input");
  const LabelledDesign first = read_one(request.files[0], request.readings[0], execution);
  return compare_designs(first, read_one(request.files[1], request.readings[1], execution),
                         execution);
}

ConvertResult convert(const ConvertRequest& request, const Execution& execution) {
  const design_formats::Format& format =
      design_formats::output_format(request.format, request.output);
  files::OutputFile output(request.output, request.files);
  std::vector<LabelledDesign> all;
  for (const std::string& file : request.files)
    std::ranges::move(read_all(file, request.reading, execution), std::back_inserter(all));
  ConvertResult result = convert_into(output, format, std::move(all), request, execution);
  output.commit();
  return result;
}

}  // namespace fano
