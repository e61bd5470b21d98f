#include <aio/backend/select_poller.hpp>

#include <aio/base/socket_setup.hpp>

#include <algorithm>
#include <tuple>

#include <fcntl.h>

namespace aio::detail {

select_poller::select_poller() {
    std::array<int, 2> ends{};
    or_throw(system_call([&] { return ::pipe(ends.data()); }), "pipe");
    pipe_read_end_ = unique_handle(ends[0]);
    pipe_write_end_ = unique_handle(ends[1]);
    for (const int end : ends) {
        ::fcntl(end, F_SETFD, FD_CLOEXEC);
        throw_if(set_non_blocking(end), "pipe");
    }
    throw_if(add(ends[0]), "pipe");
    want(ends[0], wait_read);
}

error_code select_poller::add(native_handle handle) {
    // An fd_set is a fixed array of bits. FD_SET() with a larger number would write past its end.
    if (handle >= FD_SETSIZE) {
        return error::fd_set_failure;
    }
    highest_ = std::max(highest_, handle);
    return {};
}

void select_poller::remove(native_handle handle) {
    for (fd_set& set : wanted_) {
        FD_CLR(handle, &set);
    }
    removed_meanwhile_ = true;
}

error_code select_poller::want(native_handle handle, wait_type what) {
    FD_SET(handle, &wanted_[what]);
    return {};
}

void select_poller::wait(std::unique_lock<std::mutex>& lock, time_point deadline,
                         std::vector<poll_event>& found) {
    const auto microseconds = time_until<std::chrono::microseconds>(deadline).count();
    timeval timeout{};
    timeout.tv_sec = microseconds / 1'000'000;
    timeout.tv_usec = static_cast<suseconds_t>(microseconds % 1'000'000);

    std::array<fd_set, 3> sets = wanted_; // select() overwrites the question with the answer.
    const int end = highest_ + 1;
    removed_meanwhile_ = false;
    lock.unlock();
    const int count = ::select(end, &sets[wait_read], &sets[wait_write], &sets[wait_error],
                               deadline == never ? nullptr : &timeout);
    const error_code error = count < 0 ? last_error() : error_code();
    lock.lock();
    if (error == error::interrupted || (error == error::bad_descriptor && removed_meanwhile_)) {
        return; // A signal, or another thread closed a socket after the sets were copied.
    }
    throw_if(error, "select");

    if (FD_ISSET(pipe_read_end_.get(), &sets[wait_read])) {
        FD_CLR(pipe_read_end_.get(), &sets[wait_read]);
        drain_pipe();
    }
    // There is no list of the ready ones. Every number has to be looked at.
    for (native_handle handle = 0; handle < end; ++handle) {
        poll_event event{.handle = handle, .may_be_ready = {}, .short_read_drains = true};
        for (const wait_type what : {wait_read, wait_write, wait_error}) {
            if (FD_ISSET(handle, &sets[what])) {
                FD_CLR(handle, &wanted_[what]);
                event.may_be_ready[what] = true;
            }
        }
        if (std::ranges::contains(event.may_be_ready, true)) {
            found.push_back(event);
        }
    }
}

void select_poller::interrupt() {
    std::ignore = ::write(pipe_write_end_.get(), "!", 1); // A full pipe is readable too.
}

void select_poller::drain_pipe() {
    std::array<char, 64> bytes;
    std::ignore = ::read(pipe_read_end_.get(), bytes.data(), bytes.size());
}

} // namespace aio::detail
