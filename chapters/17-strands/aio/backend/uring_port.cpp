#include <aio/backend/uring_port.hpp>

#include <aio/backend/uring_calls.hpp>

#include <cstdint>

namespace aio::detail {
namespace {

// Every entry carries a number that comes back with its result: the address of an operation, or:
constexpr std::uint64_t nothing_to_do = 0;
constexpr std::uint64_t wakeup_signalled = 1;

const char* explain_setup_failure(int error_number) {
    switch (error_number) {
        case EPERM:
        case EACCES:
            return "io_uring is forbidden here: start the container with --security-opt "
                   "seccomp=unconfined, set kernel.io_uring_disabled to 0, or use the epoll "
                   "backend";
        case ENOMEM:
            return "io_uring cannot lock memory for its rings: raise the limit with ulimit -l";
        case ENOSYS:
        case EINVAL: return "io_uring needs Linux 5.10 or later: upgrade, or use the epoll backend";
        default: return "io_uring_setup";
    }
}

// Returns 0 or a negative errno, as everything in io_uring does.
int set_up_ring(io_uring& ring, unsigned flags) {
    constexpr unsigned entries = 256;
    io_uring_params parameters{};
    parameters.flags = flags;
    const int outcome = ::io_uring_queue_init_params(entries, &ring, &parameters);

    // Results must never be dropped, and a socket must wait without a kernel thread of its own.
    constexpr unsigned needed = IORING_FEAT_NODROP | IORING_FEAT_FAST_POLL;
    if (outcome == 0 && (parameters.features & needed) != needed) {
        ::io_uring_queue_exit(&ring);
        return -ENOSYS;
    }
    return outcome;
}

} // namespace

uring_port::uring_port() {
    // These save work, from Linux 5.19 on. A version number proves nothing, so ask and see.
    int outcome = set_up_ring(ring_, IORING_SETUP_SUBMIT_ALL | IORING_SETUP_COOP_TASKRUN |
                                         IORING_SETUP_TASKRUN_FLAG);
    if (outcome == -EINVAL) {
        outcome = set_up_ring(ring_, 0);
    }
    throw_if(native_error(-outcome), explain_setup_failure(-outcome));
}

error_code uring_port::submit(io_operation& op) {
    notes_.push_back({.op = &op, .cancel = false});
    return {};
}

void uring_port::cancel(io_operation& op) {
    notes_.push_back({.op = &op, .cancel = true});
}

// If the kernel will take no more for now, the rest keeps for the next turn, and this one must not
// sleep.
void uring_port::prepare(time_point deadline) {
    may_sleep_ = write_notes() && deadline != at_once && arrange_to_wake(deadline);
}

bool uring_port::write_notes() {
    auto next = notes_.begin();
    for (io_uring_sqe* entry = nullptr; next != notes_.end() && (entry = next_entry()); ++next) {
        const auto address = reinterpret_cast<std::uintptr_t>(next->op);
        if (next->cancel) {
            ::io_uring_prep_cancel64(entry, address, 0);
        } else {
            describe_to_ring(*next->op, entry);
        }
        ::io_uring_sqe_set_data64(entry, next->cancel ? nothing_to_do : address);
    }
    notes_.erase(notes_.begin(), next);
    return notes_.empty();
}

// Waking up and timing out are requests like any other.
bool uring_port::arrange_to_wake(time_point deadline) {
    if (!watching_wakeup_) {
        io_uring_sqe* entry = next_entry();
        if (entry == nullptr) {
            return false;
        }
        ::io_uring_prep_poll_add(entry, wakeup_.handle().get(), POLLIN);
        ::io_uring_sqe_set_data64(entry, wakeup_signalled);
        watching_wakeup_ = true;
    }
    if (deadline != never) {
        io_uring_sqe* entry = deadline > clock::now() ? next_entry() : nullptr;
        if (entry == nullptr) {
            return false;
        }
        const std::chrono::nanoseconds when = deadline.time_since_epoch();
        deadline_ = {.tv_sec = when.count() / 1'000'000'000,
                     .tv_nsec = when.count() % 1'000'000'000};
        // The 1 also ends it as soon as one other request has finished, so none is left to remove.
        ::io_uring_prep_timeout(entry, &deadline_, 1, IORING_TIMEOUT_ABS);
        ::io_uring_sqe_set_data64(entry, nothing_to_do);
    }
    return true;
}

io_uring_sqe* uring_port::next_entry() {
    if (::io_uring_sq_space_left(&ring_) == 0) {
        ::io_uring_submit(&ring_);
    }
    return ::io_uring_get_sqe(&ring_);
}

// The turn's one system call, io_uring_enter(): it submits every entry and waits for a result.
error_code uring_port::wait() {
    const int outcome = ::io_uring_submit_and_wait(&ring_, may_sleep_ ? 1 : 0);
    if (outcome >= 0 || outcome == -EINTR || outcome == -EAGAIN || outcome == -EBUSY) {
        return {}; // What was not submitted stays in the ring, and reaping makes room for it.
    }
    return native_error(-outcome);
}

void uring_port::reap(std::vector<completion>& completions) {
    unsigned head = 0;
    unsigned count = 0;
    io_uring_cqe* entry = nullptr;
    io_uring_for_each_cqe(&ring_, head, entry) {
        ++count;
        if (entry->user_data == wakeup_signalled) {
            wakeup_.reset();
            watching_wakeup_ = false;
        } else if (entry->user_data != nothing_to_do) {
            auto* op = static_cast<io_operation*>(::io_uring_cqe_get_data(entry));
            completions.push_back({op, take_ring_result(*op, entry->res)});
        }
    }
    ::io_uring_cq_advance(&ring_, count);
}

} // namespace aio::detail
