// The worker's side. It is told: the plan's name, text and folder, the run's folder, and its
// threads. Then each request is an Assignment.
#include <unistd.h>

#include <csignal>

#include "fano/core/messages/messages.hpp"
#include "fano/core/platform/platform.hpp"
#include "fano/formats/files/files.hpp"
#include "fano/jobs/batch/detail/tasks.hpp"

namespace fano::detail::batch {
namespace {

class Inbox {
 public:
  std::optional<Packet> next() {
    for (std::array<char, 1 << 16> chunk;;) {
      if (auto message = take_message(unread_)) return message;
      const ssize_t got = read(STDIN_FILENO, chunk.data(), chunk.size());
      if (got <= 0) return std::nullopt;
      bytes_ = std::string(unread_).append(chunk.data(), got);
      unread_ = bytes_;
    }
  }

 private:
  std::string bytes_;
  std::string_view unread_;
};

Packet answer(Tasks& tasks, const Packet& request) {
  const Assignment assignment = Assignment::from(request);
  const std::uint64_t limit = assignment.limits.megabytes * 1'000'000;
  const std::uint64_t peak = limit == 0 ? 0 : peak_bytes();
  try {
    Packet reply = assignment.id.empty() ? Packet{std::to_string(tasks.count(assignment))}
                                         : tasks.run(assignment);
    // The run samples the memory only now and then, and may miss a peak. The process's peak never
    // falls, so this item is blamed only if it raised it.
    return limit != 0 && peak_bytes() > std::max(peak, limit) ? Packet{"memory"} : reply;
  } catch (const std::bad_alloc&) {
    return {"memory"};
  } catch (const Error& error) {
    return {"fatal", error.what()};
  }
}

}  // namespace

void serve() {
  // It ends with the run, and not before: a signal to both must not look like an item's crash.
  end_with_parent();
  name_process("fano");  // and not "exe", as it was started
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) std::signal(signal, SIG_IGN);
  Inbox inbox;
  const Packet setup = inbox.next().value_or(Packet());
  constexpr std::size_t setup_fields = 5;
  if (setup.size() != setup_fields || chdir(setup[2].c_str()) != 0)
    refuse_usage("a worker is started by \"fano batch run\"");
  Plan plan{setup[0], setup[1], "."};
  parse(plan);
  Tasks tasks(plan, setup[3], static_cast<unsigned>(std::stoul(setup[4])));
  files::OutputFile output("");
  for (Packet reply{"ready"};;) {
    output.write(packed(reply));
    output.flush();
    const std::optional<Packet> request = inbox.next();
    if (!request) return;
    reply = answer(tasks, *request);
  }
}

}  // namespace fano::detail::batch
