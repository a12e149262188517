// The verbs under enumerate.
#include "fano/core/messages/messages.hpp"
#include "fano/jobs/enumerate/enumerate.hpp"
#include "fano/jobs/generate/generate.hpp"
#include "fano/jobs/searching/searching.hpp"
#include "fano/jobs/verbs/verbs.hpp"

namespace fano::detail::enumerating {
namespace {

// What the searches have in common.
struct Search : Action {
  SearchOptions options;

  Option count_field() {
    return {"--count", "", "Only count the solutions, and test none for isomorphism",
            into(options.count_only)};
  }

  Fields common_fields(Call& call) {
    return Fields{shard_field(options.shard.index, options.shard.count)} +
           call.design_output_fields(true);
  }

  void check(const Call& call) const override {
    searching::check_shard(options.shard);
    if (options.count_only && !call.output.empty())
      refuse_usage(option_name("count_only") + " finds no classes to write");
  }

  // The members get these names for their points.
  void search(Call& call, const Names& points, const std::function<Enumeration()>& find) {
    if (call.on_class) {
      options.on_class = [&](const FoundClass& found) {
        call.on_class(searching::product_of(found, points).whole({.threads = 1}));
      };
    }
    const Enumeration result = find();
    call.give(searching::members_of(result, points));
    call.report(result, searching::headline_of(result));
  }
};

struct Designs final : Search {
  DesignParameters design;
  Source group;

  Fields fields(Call& call) override {
    return Fields{
               {"v", "V", "The number of points", into(design.v)},
               {"k", "K", "The size of a block", into(design.k)},
               {"lambda", "LAMBDA", "How many blocks hold any two points", into(design.lambda)}} +
           design_fields(design, group) + Fields{count_field(), encoding_field(call.reading)} +
           common_fields(call);
  }

  void check(const Call& call) const override {
    Search::check(call);
    generating::check_parameters(design);
  }

  void run(Call& call) override {
    const Generators generators =
        inputs::read_group(group, design.v, call.reading.encoding, call.execution);
    search(call, {.first_number = 0},
           [&] { return enumerate_designs(design, generators, options, call.execution); });
  }
};

struct AllResolutions final : Search {
  Fields fields(Call& call) override {
    return Fields{call.input_field("file", "[FILE]", "A design. Default: standard input"),
                  count_field()} +
           common_fields(call) + layout_fields(call.reading);
  }

  void run(Call& call) override {
    const SharedDesign design = call.design();
    search(call, design->labels.points,
           [&] { return enumerate_resolutions(*design, options, call.execution); });
  }
};

struct TranslationPlanes final : Search {
  std::uint64_t order = 0;

  Fields fields(Call& call) override {
    return Fields{{"order", "Q", "The order", into(order)}} + common_fields(call);
  }

  void check(const Call& call) const override {
    Search::check(call);
    check_translation_order(order);
  }

  void run(Call& call) override {
    search(call, {.first_number = 0}, [&] {
      return enumerate_translation_planes(order, options.shard, call.execution, options.on_class);
    });
  }
};

}  // namespace

Verb verb() {
  return {
      .name = "enumerate",
      .summary = "Find all of a kind, up to isomorphism",
      .verbs = {
          {"design",
           "All designs with these parameters, or all that a group keeps; -o writes one of each "
           "class",
           "  fano enumerate design 15 3 1 -o triples.g\n"
           "  fano enumerate design 14 7 4 --t 6 --simple --group group.txt",
           make<Designs>, Reads::other, Writes::on_request},
          {"resolutions",
           "All ways to split a design into parallel classes; -o writes one of each class",
           "  fano generate pg 2 --dim 3 | fano enumerate resolutions -o kirkman.json",
           make<AllResolutions>, Reads::design, Writes::on_request},
          {"translation-planes", "All translation planes of an order; -o writes one of each class",
           "  fano enumerate translation-planes 25 -o planes.g\n"
           "  fano enumerate translation-planes 49 --shard 0/100000",
           make<TranslationPlanes>, Reads::other, Writes::on_request}}};
}

}  // namespace fano::detail::enumerating
