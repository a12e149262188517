// A pool of worker processes, which one thread feeds and watches through their sockets.
//
// An item may take microseconds or hours. So that quick items need no round trip each, a worker has
// a queue of requests, whose length follows the time that its last items took. A worker answers in
// order, so the first request in its queue is the one that is running, and a crash or a passed
// limit is charged to it. The worker is then replaced, and the rest of its queue is handed out
// again.
//
// On the socket a message is its whole length in 8 bytes, and then its fields, each ended by a
// zero.
#include "fano/jobs/batch/detail/workers.hpp"

#include <poll.h>

#include <deque>
#include <thread>

#include "fano/core/messages/messages.hpp"
#include "fano/core/threads/threads.hpp"
#include "fano/formats/processes/processes.hpp"

namespace fano::detail::batch {
namespace {

using Clock = std::chrono::steady_clock;
using Ending = Reply::Ending;

struct Worker {
  std::optional<processes::Child> child;
  bool is_ready = false;
  // Sent and not yet answered; the first is running.
  std::deque<std::pair<std::size_t, Limits>> queue;
  std::string received;
  Clock::time_point began, measured;
  // The mean time of the items in its latest replies.
  double usual_seconds = 1;
};

class Pool {
 public:
  Pool(const std::string& program, Packet setup, const Work& work, unsigned threads)
      : program_(&program),
        setup_(std::move(setup)),
        work_(&work),
        workers_(std::min<std::size_t>(threads, work.count)) {
    for (std::size_t i = 0; i < work.count; ++i) total_cost_ += work.cost(i);
    setup_.push_back(std::to_string(threads / workers_.size()));
  }

  void run(const Execution& execution) {
    constexpr int poll_milliseconds = 20;
    std::vector<pollfd> sockets(workers_.size());
    while (finished_ < work_->count) {
      bool are_stocked = true;
      for (std::size_t i = 0; i < workers_.size(); ++i) {
        feed(workers_[i]);
        sockets[i] = {workers_[i].queue.empty() ? -1 : workers_[i].child->socket(), POLLIN, 0};
        are_stocked &= workers_[i].queue.size() > deepest / 4;
      }
      // Waking for each of many tiny replies would take a core from the workers.
      if (are_stocked) std::this_thread::sleep_for(std::chrono::milliseconds(1));
      poll(sockets.data(), sockets.size(), poll_milliseconds);
      for (std::size_t i = 0; i < workers_.size(); ++i)
        sockets[i].revents != 0 ? listen(workers_[i]) : police(workers_[i]);
      work_->on_pause();
      check_stop(execution);
      report_progress(execution, work_->stage, done_);
    }
  }

 private:
  // The most requests that a worker's queue holds.
  static constexpr std::size_t deepest = 64;

  // Tops up a worker's queue once it is half empty, and starts the process if there is none. The
  // queue holds about stock_seconds of work. A request of more than longest_stocked bytes goes only
  // to an idle worker, so that what waits is less than a socket holds.
  void feed(Worker& worker) {
    constexpr double stock_seconds = 0.01;
    constexpr std::size_t longest_stocked = 1024;
    // A queue holds only a part of a worker's share of what is left, so that all finish together.
    constexpr std::size_t queues_a_fair_share = 4;
    const std::size_t fair = (work_->count - next_) / (queues_a_fair_share * workers_.size());
    const auto depth = std::clamp<std::size_t>(
        std::min(static_cast<std::size_t>(stock_seconds / worker.usual_seconds), fair), 1, deepest);
    if (2 * worker.queue.size() > depth) return;
    std::string bytes;
    while (worker.queue.size() < depth && (!returned_.empty() || next_ < work_->count)) {
      const std::size_t index = returned_.empty() ? next_ : returned_.front();
      const Assignment item = work_->request(index);
      const std::string request = packed(item.message());
      if (request.size() > longest_stocked && !worker.queue.empty()) break;
      returned_.empty() ? static_cast<void>(++next_) : returned_.pop_front();
      if (worker.queue.empty()) worker.began = Clock::now();
      worker.queue.emplace_back(index, item.limits);
      bytes += request;
    }
    if (bytes.empty()) return;
    if (!worker.child)
      worker.child.emplace(std::vector<std::string>{*program_, "batch", "worker"})
          .send(packed(setup_));
    worker.child->send(bytes);
  }

  void listen(Worker& worker) {
    if (!worker.child->receive(worker.received)) {
      const std::string how = worker.child->finish();
      if (!worker.is_ready) refuse_usage("a worker ended before it began, with " + how);
      return abandon(worker, {Ending::crash, {how}});
    }
    std::string_view bytes = worker.received;
    std::size_t replies = 0;
    const double seconds = seconds_since(worker.began);
    while (auto message = take_message(bytes)) {
      // A worker's first message only says that it is ready. The item's time starts then.
      if (!std::exchange(worker.is_ready, true)) {
        worker.began = Clock::now();
      } else if ((*message)[0] == "memory") {
        return abandon(worker, {Ending::memory});
      } else if ((*message)[0] == "limit") {
        // It may have left a search running, which would take time and memory from the next item.
        return abandon(worker, {Ending::answered, std::move(*message)});
      } else {
        conclude(worker, {Ending::answered, std::move(*message)});
        ++replies;
      }
    }
    worker.received.erase(0, worker.received.size() - bytes.size());
    if (replies > 0) worker.usual_seconds = std::max(1e-6, seconds / static_cast<double>(replies));
  }

  // Kills a worker that is past its item's limit on memory, or well past that on time. An item
  // should stop itself at its time limit, so it is given some grace in which to do so.
  void police(Worker& worker) {
    constexpr double grace_seconds = 1;
    constexpr double grace_factor = 1.05;
    constexpr double seconds_between_memory_checks = 0.015;
    if (worker.queue.empty() || !worker.is_ready) return;
    const Limits& limits = worker.queue.front().second;
    if (seconds_since(worker.began) > grace_factor * limits.seconds + grace_seconds)
      return abandon(worker, {Ending::time});
    if (limits.megabytes == 0 || seconds_since(worker.measured) < seconds_between_memory_checks)
      return;
    worker.measured = Clock::now();
    if (worker.child->resident_bytes() > limits.megabytes * 1'000'000)
      abandon(worker, {Ending::memory});
  }

  void conclude(Worker& worker, Reply reply) {
    const std::size_t index = worker.queue.front().first;
    worker.queue.pop_front();
    reply.seconds = seconds_since(std::exchange(worker.began, Clock::now()));
    ++finished_;
    done_ += static_cast<double>(work_->cost(index)) / static_cast<double>(total_cost_);
    work_->on_reply(index, reply);
  }

  // Ends the process, gives `reply` for its running item, and takes back its other requests.
  void abandon(Worker& worker, Reply reply) {
    worker.child.reset();
    conclude(worker, std::move(reply));
    for (const auto& [index, limits] : worker.queue) returned_.push_back(index);
    worker.queue.clear();
    worker.received.clear();
    worker.is_ready = false;
  }

  const std::string* program_;
  Packet setup_;
  const Work* work_;
  std::vector<Worker> workers_;
  std::deque<std::size_t> returned_;
  std::size_t next_ = 0;
  std::size_t finished_ = 0;
  std::uint64_t total_cost_ = 0;
  double done_ = 0;
};

}  // namespace

std::string packed(const Packet& message) {
  std::uint64_t size = 0;
  std::string bytes(sizeof size, '\0');
  for (const std::string& field : message) (bytes += field) += '\0';
  size = bytes.size();
  std::memcpy(bytes.data(), &size, sizeof size);
  return bytes;
}

std::optional<Packet> take_message(std::string_view& bytes) {
  std::uint64_t size = 0;
  if (bytes.size() < sizeof size) return std::nullopt;
  std::memcpy(&size, bytes.data(), sizeof size);
  if (bytes.size() < size || size <= sizeof size) return std::nullopt;
  Packet message;
  for (std::size_t at = sizeof size; at < size; at += message.back().size() + 1)
    message.emplace_back(bytes.substr(at, bytes.find('\0', at) - at));
  bytes.remove_prefix(size);
  return message;
}

Packet Assignment::message() const {
  Packet fields{std::to_string(job),
                id,
                plain_id,
                std::to_string(index),
                std::to_string(count),
                fmt::format("{}", limits.seconds),
                std::to_string(limits.megabytes)};
  fields.insert(fields.end(), words.begin(), words.end());
  return fields;
}

Assignment Assignment::from(const Packet& message) {
  auto field = message.begin();
  const auto number = [&] { return std::stoull(*field++); };
  Assignment item{number(), *field++, *field++,
                  number(), number(), {std::stod(*field++), number()}};
  item.words.assign(field, message.end());
  return item;
}

void run_workers(const std::string& program, const Packet& setup, const Work& work,
                 const Execution& execution) {
  if (work.count > 0) Pool(program, setup, work, thread_count(execution)).run(execution);
}

}  // namespace fano::detail::batch
