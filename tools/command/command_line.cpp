// From the tables of fields to the options of CLI11, and its errors in our words.
#include <CLI/CLI.hpp>

#include <algorithm>
#include <filesystem>
#include <span>

#include "fano/core/messages/messages.hpp"
#include "fano/core/version.hpp"

#include "command.hpp"

namespace fano::command {
namespace {

// Our own layout, because CLI11's repeats in its terms what the table of options has said.
class Help final : public CLI::Formatter {
 public:
  std::string make_option_opts(const CLI::Option* option) const override {
    const bool has_value = !option->get_positional() && option->get_expected_min() > 0;
    return has_value ? " " + option->get_type_name() : "";
  }
  std::string make_option_name(const CLI::Option* option, bool is_positional) const override {
    return is_positional ? option->get_type_name()
                         : CLI::Formatter::make_option_name(option, false);
  }
  std::string make_option_usage(const CLI::Option* option) const override {
    return option->get_type_name();
  }
};

// With no file named, a verb reads what is piped to it. At a terminal, a missing file is more
// likely forgotten than about to be typed.
bool is_piped_to(const Verb& verb) {
  std::error_code unknown;
  const std::filesystem::file_status input = std::filesystem::status("/dev/stdin", unknown);
  return verb.reads != Reads::other && (is_fifo(input) || is_regular_file(input));
}

void add_option(CLI::App& app, const Option& option, bool has_input) {
  const bool is_argument = option.is_argument();
  const std::string names(option.names);
  const std::string help(option.help);
  const std::string group(option.group);
  const auto take = [option, is_argument](const std::string& text) {
    try {
      option.slot.take(text);
    } catch (const Error& error) {
      const auto name = is_argument ? option.names : option.names.substr(option.names.find("--"));
      throw Error(error.cause(), fmt::format("{}: {}", name, error.what()));
    }
  };
  if (option.value.empty()) {
    app.add_flag_callback(names, [take] { take("yes"); }, help)->group(group);
    return;
  }
  const auto take_all = [take](const CLI::results_t& texts) {
    for (const std::string& text : texts) take(text);
    return true;
  };
  CLI::Option* const added =
      app.add_option(names, take_all, help)->type_name(std::string(option.value));
  added->required(is_argument && option.value[0] != '[' && !has_input)->group(group);
  if (option.repeats()) added->expected(1, -1)->allow_extra_args();
}

std::string examples_of(const Verb& verb) {
  std::string examples(verb.examples);
  for (const Verb& inner : verb.verbs) {
    if (!inner.examples.empty())
      (examples += examples.empty() ? "" : "\n") +=
          inner.examples.substr(0, inner.examples.find('\n'));
  }
  return "Examples:\n" + examples;
}

// For each parser that has options, the call which they set.
using Calls = std::map<const CLI::App*, Call>;

// Options are costly to set up, so only a verb that is among the arguments gets them.
void add_verbs(CLI::App& app, const std::vector<Verb>& verbs, std::span<const char* const> words,
               Calls& calls, Console& console) {
  app.require_subcommand(0, 1);
  for (const Verb& verb : verbs) {
    CLI::App& parser = *app.add_subcommand(std::string(verb.name), std::string(verb.summary))
                            ->group(verb.summary.empty() ? "" : std::string(verb.heading))
                            ->footer(examples_of(verb));
    if (std::ranges::find(words, verb.name) == words.end()) continue;
    add_verbs(parser, verb.verbs, words, calls, console);
    if (verb.action == nullptr) continue;
    Call& call = calls.try_emplace(&parser, verb).first->second;
    const bool has_input = is_piped_to(verb);
    for (const Option& option : all_fields(call, console)) add_option(parser, option, has_input);
  }
}

std::string words_before_help(const CLI::App& app) {
  const auto inner = app.get_subcommands();
  return app.get_name() + ' ' + (inner.empty() ? "" : words_before_help(*inner[0]));
}

// The parser of the last verb on the command line, such as that of "solve" in "fano hanoi solve".
const CLI::App& innermost(const CLI::App& app) {
  return app.get_subcommands().empty() ? app : innermost(*app.get_subcommands()[0]);
}

// Names the first word that was not understood, and the nearest that would be.
std::string complaint_about_extras(const CLI::App& app) {
  if (!app.get_subcommands().empty() && app.remaining().empty())
    return complaint_about_extras(*app.get_subcommands()[0]);
  const std::string word = app.remaining().empty() ? "" : app.remaining()[0];
  const bool is_option = word.starts_with('-');
  std::vector<std::string> known;
  for (const CLI::App* verb : app.get_subcommands({})) known.push_back(verb->get_name());
  const std::string kind = is_option ? "option" : known.empty() ? "further argument" : "verb";
  if (kind == "verb" && app.get_parent() != nullptr)
    return fmt::format("expected {}, found {}", detail::listed(known, "or"),
                       detail::in_quotes(word));
  for (const CLI::Option* option : app.get_options()) {
    for (const std::string& name : option->get_lnames()) known.push_back("--" + name);
  }
  const std::string nearest = nearest_word(word, known);
  return fmt::format("there is no {} {}{}", kind, detail::in_quotes(word),
                     nearest.empty() ? "" : fmt::format(" (is it {}?)", nearest));
}

// The required arguments that were not given, as the usage line calls them.
std::string missing_arguments(const CLI::App& app) {
  std::vector<std::string> missing;
  for (const CLI::Option* option : app.get_options()) {
    if (!option->get_required() || !option->empty()) continue;
    const std::string name = option->get_type_name();
    missing.push_back(name.substr(0, name.find("...")));
  }
  return detail::listed(missing);
}

}  // namespace

Status run_command_line(int argc, const char* const* argv, Console& console) {
  const std::vector<Verb> verbs = command_verbs();
  Calls calls;
  CLI::App app("Finite planes, and the card games built on them.", "fano");
  app.formatter(std::make_shared<Help>());
  app.get_formatter()->label("SUBCOMMAND", "VERB");
  app.get_formatter()->label("Positionals", "Arguments");
  app.set_version_flag("--version", fmt::format("fano {}", version()));
  add_verbs(app, verbs, {argv, argv + argc}, calls, console);
  app.footer(
      "\"fano VERB --help\" has the options and examples.\nExit status: 0 done or valid, 1 invalid "
      "or impossible, 2 an error, 3 undecided.");
  const auto refuse = [&](const std::string& complaint) {
    detail::refuse_usage(fmt::format("{}; see \"{}--help\"", complaint, words_before_help(app)));
  };
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    std::ostringstream text;
    app.exit(request, text);
    console.print(text.str().substr(0, text.str().find_last_not_of('\n') + 1));
    return Status::yes;
  } catch (const CLI::ExtrasError&) {
    refuse(complaint_about_extras(app));
  } catch (const CLI::RequiredError&) {
    refuse("expected " + missing_arguments(innermost(app)));
  } catch (const CLI::ParseError& error) {
    refuse(error.what());
  }
  const CLI::App& chosen = innermost(app);
  if (!calls.contains(&chosen))
    detail::refuse_usage("expected a verb\n\n" + chosen.help(&chosen == &app ? "" : "fano"));
  return run_call(calls.at(&chosen), console);
}

}  // namespace fano::command
